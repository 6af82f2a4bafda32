name: urlmeta check
description: Check the link previews of a site, and write the report to the job summary

inputs:
  target:
    description: A build folder, a sitemap or a URL. Without it, the target in urlmeta.toml
  base-url:
    description: Where the folder will be served, or the site that the URL is a preview of
  args:
    description: More flags for urlmeta check, such as --offline --output previews.xml
  working-directory:
    description: The folder to run in, where urlmeta.toml is
    default: .
  package:
    description: The npm package of urlmeta to install, as a file or an address. Without it, the one of this action's release

runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"
      env:
        PACKAGE: ${{ inputs.package }}
        # In a composite action these two are empty anywhere but in env.
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/check.sh"
      env:
        TARGET: ${{ inputs.target }}
        BASE_URL: ${{ inputs.base-url }}
        ARGS: ${{ inputs.args }}
