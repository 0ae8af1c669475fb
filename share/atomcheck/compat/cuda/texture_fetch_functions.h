// Clang 19 to 21 include this header, which CUDA 13 no longer has. Its folder is passed with
// -idirafter, so a toolkit's own copy wins.
