channels:
  - conda-forge
dependencies:
  - ruff=0.16.9
