atomcheck_library(Executor DEPENDS Oracle Reader SOURCES
  Builder.cpp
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
  Machine.cpp
  MachineMemory.cpp
  MachineWave.cpp)
