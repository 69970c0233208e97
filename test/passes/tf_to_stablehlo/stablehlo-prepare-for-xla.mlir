// RUN: sluice-opt %s --stablehlo-prepare-for-xla | FileCheck %s

// CHECK-LABEL: func.func @main()
// CHECK-NEXT: stablehlo.constant dense<[1, 2]>
func.func @serve() -> tensor<2xi8> {
  %0 = stablehlo.constant dense_resource<weights> : tensor<2xi8>
  return %0 : tensor<2xi8>
}

{-#
  dialect_resources: { builtin: { weights: "0x010000000102" } }
#-}
