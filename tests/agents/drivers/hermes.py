import time

from ..dialects import Call
from ..driver import Driver
from ..installing import Package

CONFIG = """\
# The owner's own settings.
model:
  provider: custom
  default: scripted
  base_url: {url}/v1
  api_key: scripted
  context_length: 200000
agent:
  verify_on_stop: false
auxiliary:
  title_generation:
    enabled: false
security:
  allow_lazy_installs: false
  tirith_enabled: false
curator: {{enabled: false}}
lsp: {{enabled: false}}
model_catalog: {{enabled: false}}
"""


class Hermes(Driver):
    name, program = "hermes", "hermes"
    packages = (Package("pypi", "hermes-agent", "0.19.0"),)
    hears_failures = False

    def environment(self):
        return {"HERMES_DISABLE_LAZY_INSTALLS": "1", "OPENROUTER_BASE_URL": f"{self.model.url}/v1"}

    def configure(self):
        self.write(".hermes/config.yaml", CONFIG.format(url=self.model.url))
        # Only a fresh cache keeps Hermes from fetching each of these.
        checked = {"ts": time.time(), "behind": 0, "rev": None, "ver": self.packages[-1].version}
        self.write(".hermes/.update_check", checked)
        self.write(".hermes/models_dev_cache.json", {"loopback": {"models": {}}})
        self.write(".hermes/cache/openrouter_model_metadata.json", {"scripted": {"context_length": 200_000}})

    def arguments(self, prompt):
        return ["chat", "-Q", f"--query={prompt}"]

    def shell_call(self, command):
        return Call("terminal", {"command": command})

    def write_call(self, path, line):
        return Call("write_file", {"path": path, "content": f"{line}\n"})

    def approve(self):
        self.ask("Hello", ["Hello to you."], "--accept-hooks")
