# Publishes the course as a website. First set Settings > Pages > Source to "GitHub Actions".
name: Publish the website

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: The lessons to publish, such as 1-6. Leave it empty for all.
        default: ""

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install ".[site]"
      - run: tttlib site website --lessons "$LESSONS"
        env:
          LESSONS: ${{ inputs.lessons }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: website
      - id: deployment
        uses: actions/deploy-pages@v5
