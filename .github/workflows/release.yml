name: Release

# With changesets waiting, opens a pull request that versions the packages. Once that is merged, publishes them.
on:
  push:
    branches: [main]

permissions: {}

concurrency: release

jobs:
  release:
    # Publishing stays off until the owner sets this repository variable and the NPM_TOKEN secret.
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write # tags, and the version branch
      pull-requests: write # the version pull request
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global "$(node -p 'require("./package.json").packageManager')"
      - run: npm run build -- --types
      - uses: changesets/action@a45c4d594aa4e2c509dc14a9f2b3b67ba3780d0d # v1.9.0
        with:
          version: npm run release:version
          publish: npm run release:publish
          commitMode: github-api
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
