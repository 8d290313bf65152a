channels:
  - conda-forge
dependencies:
  - python=3.12
  - langgraph=1.1.3
  - langchain=1.2.13
  - langchain-core=1.2.20
  - fastapi=0.136
  - uvicorn=0.48
