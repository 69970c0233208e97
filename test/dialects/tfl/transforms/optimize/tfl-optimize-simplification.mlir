// RUN: sluice-opt %s --split-input-file --tfl-optimize --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: @powers
// CHECK: %[[SQUARE:.*]] = tfl.mul %arg0, %arg0
// CHECK: %[[ROOT:.*]] = "tfl.sqrt"(%[[SQUARE]])
// CHECK: %[[INVERSE:.*]] = "tfl.rsqrt"(%[[SQUARE]])
// CHECK: return %arg0, %[[ROOT]], %[[INVERSE]]
func.func @powers(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %one = arith.constant dense<1.0> : tensor<f32>
  %two = arith.constant dense<2.0> : tensor<f32>
  %half = arith.constant dense<0.5> : tensor<f32>
  %minus_half = arith.constant dense<-0.5> : tensor<f32>
  %same = "tfl.pow"(%x, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %square = "tfl.pow"(%x, %two) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %root = "tfl.pow"(%square, %half) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %inverse = "tfl.pow"(%square, %minus_half) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %same, %root, %inverse : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @exponent_broadcasts_base
// CHECK: tfl.pow
func.func @exponent_broadcasts_base(%x: tensor<4xf32>) -> tensor<3x4xf32> {
  %two = arith.constant dense<2.0> : tensor<3x1xf32>
  %0 = "tfl.pow"(%x, %two) : (tensor<4xf32>, tensor<3x1xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @only_exact_reciprocals
// CHECK: %[[QUARTER:.*]] = arith.constant dense<2.5{{0*}}e-01>
// CHECK: tfl.mul(%arg0, %[[QUARTER]])
// CHECK: tfl.div(%arg0
func.func @only_exact_reciprocals(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %four = arith.constant dense<4.0> : tensor<f32>
  %three = arith.constant dense<3.0> : tensor<f32>
  %0 = tfl.div(%x, %four) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = tfl.div(%x, %three) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @shifts
// CHECK-NEXT: %[[SUM:.*]] = arith.constant dense<[4.{{0*}}e+00, 5.{{0*}}e+00]>
// CHECK-NEXT: tfl.add %arg0, %[[SUM]] {{.*}}"RELU"
// CHECK-NEXT: return
func.func @shifts(%x: tensor<2xf32>) -> tensor<2xf32> {
  %first = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %second = arith.constant dense<3.0> : tensor<2xf32>
  %0 = tfl.add %x, %first {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = tfl.add %0, %second {fused_activation_function = "RELU"} : tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @activation_between_shifts
// CHECK-COUNT-2: tfl.add
func.func @activation_between_shifts(%x: tensor<2xf32>) -> tensor<2xf32> {
  %shift = arith.constant dense<[-0.25, 0.5]> : tensor<2xf32>
  %0 = tfl.add %x, %shift {fused_activation_function = "RELU"} : tensor<2xf32>
  %1 = tfl.add %0, %shift {fused_activation_function = "NONE"} : tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @relu_of_square
// CHECK-NEXT: %[[SQUARE:.*]] = "tfl.square"(%arg0)
// CHECK-NEXT: return %[[SQUARE]]
func.func @relu_of_square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.square"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @negated_product
// CHECK-NEXT: %[[PRODUCT:.*]] = tfl.mul %arg1, %arg2
// CHECK-NEXT: tfl.sub %arg0, %[[PRODUCT]]
func.func @negated_product(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.neg"(%b) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tfl.mul %0, %c {fused_activation_function = "NONE"} : tensor<4xf32>
  %2 = tfl.add %a, %1 {fused_activation_function = "NONE"} : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// The second read follows a write to a variable that may be the same one.
// CHECK-LABEL: @reads_after_writes
// CHECK: "tfl.assign_variable"
// CHECK-NEXT: "tfl.assign_variable"
// CHECK-NEXT: %[[READ:.*]] = "tfl.read_variable"
// CHECK-NEXT: return %arg0, %[[READ]]
func.func @reads_after_writes(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %handle = "tfl.var_handle"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource>
  %alias = "tfl.var_handle"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%handle, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %0 = "tfl.read_variable"(%handle) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  "tfl.assign_variable"(%alias, %y) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %1 = "tfl.read_variable"(%handle) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @logic
// CHECK: %[[WIDE:.*]] = tfl.logical_and(%arg0
// CHECK-NEXT: return %arg0, %arg0, %[[WIDE]]
func.func @logic(%x: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>, tensor<2x4xi1>) {
  %true = arith.constant dense<true> : tensor<i1>
  %rows = arith.constant dense<true> : tensor<2x1xi1>
  %0 = "tfl.logical_and"(%x, %true) : (tensor<4xi1>, tensor<i1>) -> tensor<4xi1>
  %1 = "tfl.logical_or"(%x, %x) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %2 = "tfl.logical_and"(%x, %rows) : (tensor<4xi1>, tensor<2x1xi1>) -> tensor<2x4xi1>
  return %0, %1, %2 : tensor<4xi1>, tensor<4xi1>, tensor<2x4xi1>
}

// -----

// CHECK-LABEL: @selects
// CHECK-NEXT: %[[SWAPPED:.*]] = "tfl.select_v2"(%arg0, %arg2, %arg1)
// CHECK-NEXT: return %[[SWAPPED]], %arg2
func.func @selects(%c: tensor<4xi1>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %false = arith.constant dense<false> : tensor<4xi1>
  %not = "tfl.logical_not"(%c) : (tensor<4xi1>) -> tensor<4xi1>
  %0 = "tfl.select_v2"(%not, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.select"(%false, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @rows_masked_twice
// CHECK: %[[PRODUCT:.*]] = "tfl.fully_connected"(%arg1,
// CHECK-NEXT: "tfl.select_v2"(%arg0, %[[PRODUCT]]
func.func @rows_masked_twice(%mask: tensor<6x1xi1>, %x: tensor<6x2xf32>, %w: tensor<3x2xf32>, %bias: tensor<3xf32>) -> tensor<6x3xf32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.select_v2"(%mask, %x, %zero) : (tensor<6x1xi1>, tensor<6x2xf32>, tensor<f32>) -> tensor<6x2xf32>
  %1 = "tfl.fully_connected"(%0, %w, %bias) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<6x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<6x3xf32>
  %2 = "tfl.select_v2"(%mask, %1, %zero) : (tensor<6x1xi1>, tensor<6x3xf32>, tensor<f32>) -> tensor<6x3xf32>
  return %2 : tensor<6x3xf32>
}

// -----

// CHECK-LABEL: @one_hot
// CHECK: %[[HOT:.*]] = "tfl.one_hot"{{.*}} -> tensor<5x3xf32>
// CHECK-NEXT: return %[[HOT]]
func.func @one_hot(%x: tensor<5x1xi32>) -> tensor<5x3xf32> {
  %classes = arith.constant dense<[0, 1, 2]> : tensor<3xi32>
  %0 = "tfl.equal"(%x, %classes) : (tensor<5x1xi32>, tensor<3xi32>) -> tensor<5x3xi1>
  %1 = "tfl.cast"(%0) : (tensor<5x3xi1>) -> tensor<5x3xf32>
  return %1 : tensor<5x3xf32>
}

// -----

// CHECK-LABEL: @one_element_along_the_axis
// CHECK: %[[ZEROS:.*]] = "tfl.cumsum"{{.*}}exclusive = true
// CHECK-NEXT: return %arg0, %arg0, %[[ZEROS]]
func.func @one_element_along_the_axis(%x: tensor<3x1xf32>) -> (tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>) {
  %axis = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.sum"(%x, %axis) <{keep_dims = true}> : (tensor<3x1xf32>, tensor<i32>) -> tensor<3x1xf32>
  %1 = "tfl.cumsum"(%x, %axis) <{exclusive = false, reverse = true}> : (tensor<3x1xf32>, tensor<i32>) -> tensor<3x1xf32>
  %2 = "tfl.cumsum"(%x, %axis) <{exclusive = true, reverse = false}> : (tensor<3x1xf32>, tensor<i32>) -> tensor<3x1xf32>
  return %0, %1, %2 : tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>
}

// -----

// CHECK-LABEL: @most_likely
// CHECK: "tfl.arg_max"(%arg0
func.func @most_likely(%x: tensor<2x8xf32>) -> tensor<2xi32> {
  %axis = arith.constant dense<-1> : tensor<1xi32>
  %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> : (tensor<2x8xf32>) -> tensor<2x8xf32>
  %1 = "tfl.arg_max"(%0, %axis) : (tensor<2x8xf32>, tensor<1xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// -----

// All but the greatest of these probabilities are zero, so the first one is the least.
// CHECK-LABEL: @least_likely
// CHECK: %[[SOFTMAX:.*]] = "tfl.softmax"(%arg0)
// CHECK: "tfl.arg_min"(%[[SOFTMAX]]
func.func @least_likely(%x: tensor<8x8xf32>) -> tensor<8xi32> {
  %axis = arith.constant dense<-1> : tensor<1xi32>
  %0 = "tfl.softmax"(%x) <{beta = 1.0e4 : f32}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %1 = "tfl.arg_min"(%0, %axis) : (tensor<8x8xf32>, tensor<1xi32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// -----

// CHECK-LABEL: @all_rows
// CHECK: %[[REORDERED:.*]] = "tfl.gather_nd"
// CHECK-NEXT: return %arg0, %arg0, %[[REORDERED]]
func.func @all_rows(%x: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) {
  %ordered = arith.constant dense<[[0], [1], [2]]> : tensor<3x1xi32>
  %shuffled = arith.constant dense<[[0], [2], [1]]> : tensor<3x1xi32>
  %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
  %0 = "tfl.gather_nd"(%x, %ordered) : (tensor<3x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
  %1 = "tfl.scatter_nd"(%ordered, %x, %shape) : (tensor<3x1xi32>, tensor<3x2xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.gather_nd"(%x, %shuffled) : (tensor<3x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
  return %0, %1, %2 : tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @slices
// CHECK: %[[PLAIN:.*]] = "tfl.slice"{{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: return %arg0, %[[PLAIN]]
func.func @slices(%x: tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<2x3xf32>) {
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %ones = arith.constant dense<1> : tensor<2xi32>
  %all = arith.constant dense<[3, -1]> : tensor<2xi32>
  %beyond = arith.constant dense<9> : tensor<2xi32>
  %0 = "tfl.slice"(%x, %zeros, %all) : (tensor<3x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x4xf32>
  %1 = "tfl.strided_slice"(%x, %ones, %beyond, %ones) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<3x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @start_of_top_k
// CHECK: "tfl.topk_v2"{{.*}} -> (tensor<3x2xf32>, tensor<3x2xi32>)
// CHECK-NEXT: return
func.func @start_of_top_k(%x: tensor<3x8xf32>) -> tensor<3x2xi32> {
  %k = arith.constant dense<5> : tensor<i32>
  %begin = arith.constant dense<0> : tensor<2xi32>
  %size = arith.constant dense<[3, 2]> : tensor<2xi32>
  %values, %indices = "tfl.topk_v2"(%x, %k) : (tensor<3x8xf32>, tensor<i32>) -> (tensor<3x5xf32>, tensor<3x5xi32>)
  %0 = "tfl.slice"(%indices, %begin, %size) : (tensor<3x5xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// -----

// The first sum rounds to an integer.
// CHECK-LABEL: @large_shifts
// CHECK-COUNT-2: tfl.add
func.func @large_shifts(%x: tensor<8xf32>) -> tensor<8xf32> {
  %up = arith.constant dense<12582912.0> : tensor<8xf32>
  %down = arith.constant dense<-12582912.0> : tensor<8xf32>
  %0 = tfl.add %x, %up {fused_activation_function = "NONE"} : tensor<8xf32>
  %1 = tfl.add %0, %down {fused_activation_function = "NONE"} : tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

// CHECK-LABEL: @computed_end
// CHECK: "tfl.strided_slice"
func.func @computed_end(%x: tensor<8xf32>, %end: tensor<1xi32>) -> tensor<?xf32> {
  %one = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %one, %end, %one) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
