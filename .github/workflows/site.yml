# Tests every push and pull request, and publishes the site from main. In the repository's settings, set Pages to
# deploy from GitHub Actions.
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    env:
      CCACHE_DIR: /cache/ccache
      CCACHE_MAXSIZE: 1G
      ZOETROPE_CACHE: /cache/zoetrope
      npm_config_cache: /cache/npm
    steps:
      - name: Install what the checkout needs
        run: |
          apt-get -qq update
          apt-get -qq install -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: /cache
          key: build-${{ github.sha }}
          restore-keys: build-
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/web/site

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
