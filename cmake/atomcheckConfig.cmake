# Gives atomcheck::atomics (the header), atomcheck::atomcheck (the tool) and atomcheck_add_gate.
include("${CMAKE_CURRENT_LIST_DIR}/atomcheckTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AtomcheckGate.cmake")
