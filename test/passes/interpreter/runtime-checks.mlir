// RUN: rm -rf %t && split-file %s %t
// RUN: not sluice-run %t/gather.mlir 2>&1 | FileCheck %s --check-prefix=GATHER
// RUN: not sluice-run %t/sizes.mlir 2>&1 | FileCheck %s --check-prefix=SIZES
// RUN: not sluice-run %t/slice.mlir 2>&1 | FileCheck %s --check-prefix=SLICE
// RUN: not sluice-run %t/reshape.mlir 2>&1 | FileCheck %s --check-prefix=RESHAPE
// RUN: not sluice-run %t/divide.mlir 2>&1 | FileCheck %s --check-prefix=DIVIDE
// RUN: not sluice-run %t/memory.mlir 2>&1 | FileCheck %s --check-prefix=MEMORY
// RUN: sluice-opt %t/broadcast.mlir --stablehlo-legalize-to-linalg -o %t/linalg.mlir
// RUN: not sluice-run %t/linalg.mlir 2>&1 | FileCheck %s --check-prefix=BROADCAST

//--- gather.mlir
// GATHER: gather.mlir:5:{{.*}} error: an index is out of range
func.func @main() -> tensor<1x1x1xf32> {
  %table = arith.constant dense<[[[1.0], [2.0]]]> : tensor<1x2x1xf32>
  %row = arith.constant dense<2> : tensor<1x1xi32>
  %0 = tosa.gather %table, %row : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

//--- sizes.mlir
// SIZES: sizes.mlir:3:{{.*}} error: the sizes of its operands do not match
func.func private @add(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.add ins(%x, %y : tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @main() -> tensor<?xf32> {
  %long = arith.constant dense<1.0> : tensor<3xf32>
  %short = arith.constant dense<1.0> : tensor<2xf32>
  %x = tensor.cast %long : tensor<3xf32> to tensor<?xf32>
  %y = tensor.cast %short : tensor<2xf32> to tensor<?xf32>
  %0 = call @add(%x, %y) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- slice.mlir
// SLICE: slice.mlir:3:{{.*}} error: an index is out of range
func.func private @put(%part: tensor<2xf32>, %whole: tensor<4xf32>, %at: index) -> tensor<4xf32> {
  %0 = tensor.insert_slice %part into %whole[%at] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func @main() -> tensor<4xf32> {
  %part = arith.constant dense<1.0> : tensor<2xf32>
  %whole = arith.constant dense<0.0> : tensor<4xf32>
  %at = arith.constant 3 : index
  %0 = call @put(%part, %whole, %at) : (tensor<2xf32>, tensor<4xf32>, index) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

//--- reshape.mlir
// RESHAPE: reshape.mlir:5:{{.*}} error: the sizes of its operands do not match
func.func @main() -> tensor<?x?xf32> {
  %x = arith.constant dense<1.0> : tensor<4xf32>
  %shape = arith.constant dense<[3, 1000]> : tensor<2xi32>
  %0 = tensor.reshape %x(%shape) : (tensor<4xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

//--- divide.mlir
// DIVIDE: divide.mlir:4:{{.*}} error: an integer is divided by zero
func.func @main() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = arith.divsi %x, %x : tensor<2xi32>
  return %0 : tensor<2xi32>
}

//--- memory.mlir
// MEMORY: error: the ops from here on need too much memory
func.func private @fill(%size: index, %value: f32) -> tensor<?xf32> {
  %0 = tensor.splat %value[%size] : tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @main() -> tensor<?xf32> {
  %size = arith.constant 60000000000 : index
  %one = arith.constant 1.0 : f32
  %0 = call @fill(%size, %one) : (index, f32) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- broadcast.mlir
// BROADCAST: error: a size is neither 1 nor the one that it is broadcast to
func.func private @spread(%x: tensor<?xf32>, %shape: tensor<1xi32>) -> tensor<?xf32> {
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0] : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @main() -> tensor<?xf32> {
  %pair = stablehlo.constant dense<1.0> : tensor<2xf32>
  %shape = stablehlo.constant dense<3> : tensor<1xi32>
  %x = stablehlo.convert %pair : (tensor<2xf32>) -> tensor<?xf32>
  %0 = call @spread(%x, %shape) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
