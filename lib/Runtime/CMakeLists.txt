# All that atomcheck-runner needs. It uses LLVM's Support library and nothing else of LLVM.
atomcheck_library(Oracle DEPENDS Model SOURCES
  Diagnose.cpp
  Json.cpp
  Launch.cpp
  Oracle.cpp
  Reference.cpp
  Trials.cpp
  Value.cpp
  Verdict.cpp)

atomcheck_library(Runtime DEPENDS Oracle Driver SOURCES
  Builder.cpp
  CatalogueSource.cpp
  Decode.cpp
  DecodeCall.cpp
  DecodeInstruction.cpp
  DecodeIntrinsic.cpp
  DecodeMemory.cpp
  DecodePtx.cpp
  DecodeTarget.cpp
  DecodeValue.cpp
  Evaluate.cpp
  Explore.cpp
  Harness.cpp
  HelperSource.cpp
  Machine.cpp
  MachineMemory.cpp
  MachineWave.cpp
  RunOnCpu.cpp
  RunOnGpu.cpp
  WritePlan.cpp)
