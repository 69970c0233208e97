// RUN: sluice-run %s | FileCheck %s

// The lookup is fused into the negation, and leaves the check of its index behind.
// CHECK: dense<-2.000000e+00>
#scalar = affine_map<() -> ()>
func.func private @negate_element(%table: tensor<?xf32>, %index: index) -> tensor<f32> {
  %empty = tensor.empty() : tensor<f32>
  %element = linalg.generic {indexing_maps = [#scalar], iterator_types = []} outs(%empty : tensor<f32>) {
  ^bb0(%out: f32):
    %0 = tensor.extract %table[%index] : tensor<?xf32>
    linalg.yield %0 : f32
  } -> tensor<f32>
  %negated = linalg.generic {indexing_maps = [#scalar, #scalar], iterator_types = []} ins(%element : tensor<f32>) outs(%empty : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<f32>
  return %negated : tensor<f32>
}

func.func @main() -> tensor<f32> {
  %values = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %table = tensor.cast %values : tensor<2xf32> to tensor<?xf32>
  %one = arith.constant 1 : index
  %0 = call @negate_element(%table, %one) : (tensor<?xf32>, index) -> tensor<f32>
  return %0 : tensor<f32>
}
