# __MARK__, which replaces it.
name: rem-reflect
version: "1.0.0"
description: Adds an accepted lesson to the result of a command that failed.
hooks:
  - transform_tool_result
