# A test plugin that refuses on failure, and hides nothing that is on one line.
version: 1
package: {name: dsh-auditor, version: 0.1.0}
id: auditor
config:
  log: string
seams:
  - {use: preExecute, onFailure: refuse}
  - {use: postExecute, onFailure: refuse}
