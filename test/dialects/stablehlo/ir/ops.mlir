// RUN: sluice-opt %s | sluice-opt --mlir-print-op-generic | sluice-opt | FileCheck %s

// CHECK-LABEL: func.func @elementwise(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<4xf32> {
// CHECK-NEXT:   %[[ADD:[^ ,:]+]] = stablehlo.add %[[ARG0]], %[[ARG1]] : (tensor<4xf32>, tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<4xf32>
// CHECK-NEXT:   %[[EXPONENTIAL:[^ ,:]+]] = stablehlo.exponential %[[ADD]] {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
// CHECK-NEXT:   %[[COMPARE:[^ ,:]+]] = stablehlo.compare  LT, %[[EXPONENTIAL]], %[[ARG0]],  TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[SELECT:[^ ,:]+]] = stablehlo.select %[[COMPARE]], %[[EXPONENTIAL]], %[[ARG0]] : tensor<4xi1>, tensor<4xf32>
// CHECK-NEXT:   %[[REDUCE_PRECISION:[^ ,:]+]] = stablehlo.reduce_precision %[[SELECT]], format = e5m2 : tensor<4xf32>
// CHECK-NEXT:   %[[COMPLEX:[^ ,:]+]] = stablehlo.complex %[[REDUCE_PRECISION]], %[[ARG0]] : tensor<4xcomplex<f32>>
// CHECK-NEXT:   %[[FFT:[^ ,:]+]] = stablehlo.fft %[[COMPLEX]], type =  IFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = stablehlo.abs %[[FFT]] : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @elementwise(%x: tensor<4xf32>, %y: tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<4xf32> {
  %0 = stablehlo.add %x, %y : (tensor<4xf32>, tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<4xf32>
  %1 = stablehlo.exponential %0 {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
  %2 = stablehlo.compare LT, %1, %x, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %3 = stablehlo.select %2, %1, %x : tensor<4xi1>, tensor<4xf32>
  %4 = stablehlo.reduce_precision %3, format = e5m2 : tensor<4xf32>
  %5 = stablehlo.complex %4, %x : tensor<4xcomplex<f32>>
  %6 = stablehlo.fft %5, type = IFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  %7 = stablehlo.abs %6 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  return %7 : tensor<4xf32>
}

// CHECK-LABEL: func.func @movement(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i32>) -> tensor<2x2xi32> {
// CHECK-NEXT:   %[[IOTA:[^ ,:]+]] = stablehlo.iota dim = 1 : tensor<3x4xi32>
// CHECK-NEXT:   %[[PAD:[^ ,:]+]] = stablehlo.pad %[[IOTA]], %[[ARG0]], low = [0, -1], high = [1, 0], interior = [0, 1] : (tensor<3x4xi32>, tensor<i32>) -> tensor<4x6xi32>
// CHECK-NEXT:   %[[SLICE:[^ ,:]+]] = stablehlo.slice %[[PAD]] [1:3, 0:6:2] : (tensor<4x6xi32>) -> tensor<2x3xi32>
// CHECK-NEXT:   %[[CONCATENATE:[^ ,:]+]] = stablehlo.concatenate %[[SLICE]], %[[SLICE]], dim = 0 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<4x3xi32>
// CHECK-NEXT:   %[[REVERSE:[^ ,:]+]] = stablehlo.reverse %[[CONCATENATE]], dims = [1] : tensor<4x3xi32>
// CHECK-NEXT:   %[[DYNAMIC_SLICE:[^ ,:]+]] = stablehlo.dynamic_slice %[[REVERSE]], %[[ARG0]], %[[ARG0]], sizes = [2, 2] : (tensor<4x3xi32>, tensor<i32>, tensor<i32>) -> tensor<2x2xi32>
// CHECK-NEXT:   return %[[DYNAMIC_SLICE]] : tensor<2x2xi32>
// CHECK-NEXT: }
func.func @movement(%i: tensor<i32>) -> tensor<2x2xi32> {
  %0 = stablehlo.iota dim = 1 : tensor<3x4xi32>
  %1 = stablehlo.pad %0, %i, low = [0, -1], high = [1, 0], interior = [0, 1] : (tensor<3x4xi32>, tensor<i32>) -> tensor<4x6xi32>
  %2 = stablehlo.slice %1 [1:3, 0:6:2] : (tensor<4x6xi32>) -> tensor<2x3xi32>
  %3 = stablehlo.concatenate %2, %2, dim = 0 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<4x3xi32>
  %4 = stablehlo.reverse %3, dims = [1] : tensor<4x3xi32>
  %5 = stablehlo.dynamic_slice %4, %i, %i, sizes = [2, 2] : (tensor<4x3xi32>, tensor<i32>, tensor<i32>) -> tensor<2x2xi32>
  return %5 : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @products(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x5x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x2x3xf32>) -> tensor<1x3x3xf32> {
// CHECK-NEXT:   %[[CONVOLUTION:[^ ,:]+]] = stablehlo.convolution(%[[ARG0]], %[[ARG1]]) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = {{\[\[}}0, 1]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x5x2xf32>, tensor<2x2x3xf32>) -> tensor<1x3x3xf32>
// CHECK-NEXT:   %[[DOT_GENERAL:[^ ,:]+]] = stablehlo.dot_general %[[CONVOLUTION]], %[[CONVOLUTION]], batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<1x3x3xf32>, tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
// CHECK-NEXT:   %[[CHOLESKY:[^ ,:]+]] = stablehlo.cholesky %[[DOT_GENERAL]], lower = true : tensor<1x3x3xf32>
// CHECK-NEXT:   return %[[CHOLESKY]] : tensor<1x3x3xf32>
// CHECK-NEXT: }
func.func @products(%x: tensor<1x5x2xf32>, %filter: tensor<2x2x3xf32>) -> tensor<1x3x3xf32> {
  %0 = stablehlo.convolution(%x, %filter) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = [[0, 1]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x5x2xf32>, tensor<2x2x3xf32>) -> tensor<1x3x3xf32>
  %1 = stablehlo.dot_general %0, %0, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<1x3x3xf32>, tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  %2 = stablehlo.cholesky %1, lower = true : tensor<1x3x3xf32>
  return %2 : tensor<1x3x3xf32>
}

// CHECK-LABEL: func.func @regions(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xi32>, %[[ARG1:[^ ,:]+]]: tensor<i1>) -> tensor<i32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = stablehlo.constant dense<1> : tensor<i32>
// CHECK-NEXT:   %[[REDUCE:[^ ,:]+]] = stablehlo.reduce(%[[ARG0]] init: %[[CONSTANT]]) applies stablehlo.multiply across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:   %[[WHILE:[^ ,:]+]]:2 = stablehlo.while(%[[ITER_ARG:[^ ,:]+]] = %[[REDUCE]], %[[ITER_ARG_0:[^ ,:]+]] = %[[ARG1]]) : tensor<i32>, tensor<i1>
// CHECK-NEXT:   cond {
// CHECK-NEXT:     stablehlo.return %[[ITER_ARG_0]] : tensor<i1>
// CHECK-NEXT:   } do {
// CHECK-NEXT:     %[[REDUCE_2:[^ ,:]+]] = stablehlo.reduce(%[[ARG0]] init: %[[ITER_ARG]]) across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:      reducer(%[[ARG2:[^ ,:]+]]: tensor<i32>, %[[ARG3:[^ ,:]+]]: tensor<i32>) {
// CHECK-NEXT:       stablehlo.return %[[ARG3]] : tensor<i32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %[[NOT:[^ ,:]+]] = stablehlo.not %[[ITER_ARG_0]] : tensor<i1>
// CHECK-NEXT:     stablehlo.return %[[REDUCE_2]], %[[NOT]] : tensor<i32>, tensor<i1>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[WHILE]]#0 : tensor<i32>
// CHECK-NEXT: }
func.func @regions(%x: tensor<4xi32>, %flag: tensor<i1>) -> tensor<i32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.reduce(%x init: %one) applies stablehlo.multiply across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  %1:2 = stablehlo.while(%count = %0, %again = %flag) : tensor<i32>, tensor<i1>
  cond {
    stablehlo.return %again : tensor<i1>
  } do {
    %2 = stablehlo.reduce(%x init: %count) across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
     reducer(%a: tensor<i32>, %b: tensor<i32>) {
      stablehlo.return %b : tensor<i32>
    }
    %3 = stablehlo.not %again : tensor<i1>
    stablehlo.return %2, %3 : tensor<i32>, tensor<i1>
  }
  return %1#0 : tensor<i32>
}

// CHECK-LABEL: func.func @values(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xui64>) -> !stablehlo.token {
// CHECK-NEXT:   %[[RNG_BIT_GENERATOR:[^ ,:]+]], %[[RNG_BIT_GENERATOR_2:[^ ,:]+]] = stablehlo.rng_bit_generator %[[ARG0]], algorithm =  PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
// CHECK-NEXT:   %[[OPTIMIZATION_BARRIER:[^ ,:]+]]:2 = stablehlo.optimization_barrier %[[RNG_BIT_GENERATOR]], %[[RNG_BIT_GENERATOR_2]] : tensor<2xui64>, tensor<3xui32>
// CHECK-NEXT:   %[[TUPLE:[^ ,:]+]] = stablehlo.tuple %[[OPTIMIZATION_BARRIER]]#0, %[[OPTIMIZATION_BARRIER]]#1 : tuple<tensor<2xui64>, tensor<3xui32>>
// CHECK-NEXT:   %[[GET_TUPLE_ELEMENT:[^ ,:]+]] = stablehlo.get_tuple_element %[[TUPLE]][1] : (tuple<tensor<2xui64>, tensor<3xui32>>) -> tensor<3xui32>
// CHECK-NEXT:   %[[CUSTOM_CALL:[^ ,:]+]] = stablehlo.custom_call @report(%[[GET_TUPLE_ELEMENT]]) {has_side_effect = true} : (tensor<3xui32>) -> !stablehlo.token
// CHECK-NEXT:   %[[AFTER_ALL:[^ ,:]+]] = stablehlo.after_all %[[CUSTOM_CALL]], %[[CUSTOM_CALL]] : !stablehlo.token
// CHECK-NEXT:   return %[[AFTER_ALL]] : !stablehlo.token
// CHECK-NEXT: }
func.func @values(%x: tensor<2xui64>) -> !stablehlo.token {
  %0:2 = stablehlo.rng_bit_generator %x, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
  %1:2 = stablehlo.optimization_barrier %0#0, %0#1 : tensor<2xui64>, tensor<3xui32>
  %2 = stablehlo.tuple %1#0, %1#1 : tuple<tensor<2xui64>, tensor<3xui32>>
  %3 = stablehlo.get_tuple_element %2[1] : (tuple<tensor<2xui64>, tensor<3xui32>>) -> tensor<3xui32>
  %4 = stablehlo.custom_call @report(%3) {has_side_effect = true} : (tensor<3xui32>) -> !stablehlo.token
  %5 = stablehlo.after_all %4, %4 : !stablehlo.token
  return %5 : !stablehlo.token
}
