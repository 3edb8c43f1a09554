"""Weekly findings from the miners, and the judge that turns a finding into a rule."""
