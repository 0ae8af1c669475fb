// SARIF has a result for each finding and each loop, at the user's line, and names its rules.
//
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s 'my kernel.hip'
// RUN: exits 1 %inspect 'my kernel.hip' --arch gfx90a --format sarif --fail-on cas-loop %bare | FileCheck %s

KERNEL void kernel(int *p) {
  // CHECK:      "executionSuccessful": true
  // CHECK:      "level": "error"
  // CHECK:      "uri": "my%20kernel.hip"
  // CHECK:      "startLine": [[@LINE+7]]
  // CHECK:      "ruleId": "forbidden-lowering"
  // CHECK:      "text": "nand i32 global in kernel is cas-loop/compiler on gfx90a: this target has no atomic i32 nand"
  // CHECK:      "ruleId": "cas-loop"
  // CHECK-NOT:  "ruleId"
  // CHECK:      "id": "forbidden-lowering"
  // CHECK:      "id": "cas-loop"
  NAND(p + LANE, 1);
  ADD(p + LANE, 1);
}
// CHECK: "version": "2.1.0"
