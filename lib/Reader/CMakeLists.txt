atomcheck_library(Reader DEPENDS Model SOURCES
  AmdArch.cpp
  AmdDecoder.cpp
  AmdEffects.cpp
  AmdInstruction.cpp
  AmdJumps.cpp
  AmdMemory.cpp
  AmdObject.cpp
  Code.cpp
  Container.cpp
  Cubin.cpp
  CubinLines.cpp
  DeviceElf.cpp
  Effects.cpp
  FatBinary.cpp
  IRAtomic.cpp
  IRText.cpp
  Image.cpp
  OffloadBundle.cpp
  Ptx.cpp
  PtxEffects.cpp
  PtxInstruction.cpp
  Request.cpp
  SassDecoder.cpp
  SassEffects.cpp
  SassInstruction.cpp
  SassScan.cpp)

# NVIDIA's fat binaries may be compressed with LZ4, which LLVM lacks.
find_library(ATOMCHECK_LZ4 lz4 REQUIRED DOC "The LZ4 library (Debian: liblz4-dev)")
find_path(ATOMCHECK_LZ4_INCLUDE lz4.h REQUIRED DOC "The folder of lz4.h")
target_include_directories(atomcheckReader SYSTEM PRIVATE ${ATOMCHECK_LZ4_INCLUDE})
target_link_libraries(atomcheckReader PRIVATE ${ATOMCHECK_LZ4})
