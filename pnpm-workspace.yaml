packages:
  - packages/*
  - test-fixtures

saveExact: true

allowBuilds:
  "@anthropic-ai/claude-code": true
  esbuild: false
