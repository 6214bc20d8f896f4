# yaml-language-server: $schema=../../docs/dshgen.schema.json
version: 1

package:
  name: dsh-workspace-write-extra
  version: 0.1.0
  description: A permission preset that also lets the agent write to directories you name.
  license: MIT

id: workspace-write-extra

config:
  extraWritableDirs:
    type: {list: string}
    default: []
    live: true
    doc: Directories that sessions on this preset may write to, besides the workspace. Each is an absolute path, or starts with ~/.
  presetName:
    type: string
    default: workspace-write-extra
    doc: The name of the preset. The picker derives its label from it.
  selectByDefault:
    type: boolean
    default: false
    live: true
    doc: Start new sessions on this preset when they would start on Workspace Write.

seams: [presets, checkedTarget, confine, promptContext, terminalLease, toolGuard, settingsReview]

calls: [confineArgv, warn, withdrawWarning]

commands:
  writable:
    doc: Show which directories this session may write to, or whether one path is writable
    hint: "[path]"
