name: nightwolf

plugins:
  - name: solidity
  - name: foundry

dependencies:
  - name: openzeppelin
    npm: node_modules/@openzeppelin/contracts
    config_override:
      contracts_folder: .

solidity:
  version: 0.8.39
  evm_version: cancun
  via_ir: true
  optimization_runs: 5000 # More would take `Nightwolf` past the limit of 24 KB.
  import_remapping:
    - "@openzeppelin/contracts=openzeppelin"

ethereum:
  local:
    default_provider: foundry

foundry:
  host: auto

console:
  plugins:
    - nightwolf_client.console.shell
