// RUN: sluice-run %s --repeat=3 | FileCheck %s

// CHECK: dense<[3.000000e+00, 6.000000e+00]> : tensor<2xf32>
// CHECK: dense<255> : tensor<3xui8>
// CHECK: dense<[0.84{{.*}}, 0.99{{.*}}]> : tensor<2xf32>
// CHECK: dense<5.000000e+00> : tensor<1x1x1xf32>
ml_program.global private mutable @total(dense<0.0> : tensor<2xf32>) : tensor<2xf32>

func.func private @fill(%size: index) -> tensor<?xui8> {
  %ones = arith.constant -1 : i8
  %empty = tensor.empty(%size) : tensor<?xi8>
  %0 = linalg.fill ins(%ones : i8) outs(%empty : tensor<?xi8>) -> tensor<?xi8>
  %1 = tensor.bitcast %0 : tensor<?xi8> to tensor<?xui8>
  return %1 : tensor<?xui8>
}

func.func @main() -> (tensor<2xf32>, tensor<?xui8>, tensor<2xf32>, tensor<*xf32>) {
  %step = arith.constant dense_resource<step> : tensor<2xf32>
  %old = ml_program.global_load @total : tensor<2xf32>
  %new = linalg.add ins(%old, %step : tensor<2xf32>, tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
  ml_program.global_store @total = %new : tensor<2xf32>
  %three = arith.constant 3 : index
  %bytes = call @fill(%three) : (index) -> tensor<?xui8>
  %erf = math.erf %step : tensor<2xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %row = "tosa.const"() <{values = dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %shape = tosa.const_shape {values = dense<[1, 2, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %column = tosa.reshape %step, %shape : (tensor<2xf32>, !tosa.shape<3>) -> tensor<1x2x1xf32>
  %dot = tosa.matmul %row, %column, %zero, %zero : (tensor<1x1x2xf32>, tensor<1x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %new, %bytes, %erf, %dot : tensor<2xf32>, tensor<?xui8>, tensor<2xf32>, tensor<*xf32>
}

{-# dialect_resources: {builtin: {step: "0x040000000000803F00000040"}} #-}
