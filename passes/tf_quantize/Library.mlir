// The quantized functions that replace lifted products. They use only ops that
// TensorFlow runs on a CPU.
//
// A stored integer q means (q - zero) * scale.

!real = tensor<*xf32>
!stored = tensor<*xi8>
!wide = tensor<*xi32>
!exact = tensor<*xf64>

//===----------------------------------------------------------------------===//
// Between floats and stored integers
//===----------------------------------------------------------------------===//

func.func @quantize(%x: !real, %scale: !real, %zero: !wide) -> !stored {
  %min = "tf.Const"() <{value = dense<-128.0> : tensor<f32>}> : () -> tensor<f32>
  %max = "tf.Const"() <{value = dense<127.0> : tensor<f32>}> : () -> tensor<f32>
  %steps = "tf.RealDiv"(%x, %scale) : (!real, !real) -> !real
  %whole = "tf.Round"(%steps) : (!real) -> !real
  %offset = "tf.Cast"(%zero) : (!wide) -> !real
  %level = "tf.AddV2"(%whole, %offset) : (!real, !real) -> !real
  %above = "tf.Maximum"(%level, %min) : (!real, tensor<f32>) -> !real
  %within = "tf.Minimum"(%above, %max) : (!real, tensor<f32>) -> !real
  %result = "tf.Cast"(%within) : (!real) -> !stored
  return %result : !stored
}

func.func @dequantize_weights(%weights: !stored, %scales: !real) -> !real {
  %levels = "tf.Cast"(%weights) : (!stored) -> !real
  %result = "tf.Mul"(%levels, %scales) : (!real, !real) -> !real
  return %result : !real
}

// How many steps each value is from zero.
func.func @activation_steps(%x: !stored, %zero: !wide) -> !wide {
  %levels = "tf.Cast"(%x) : (!stored) -> !wide
  %result = "tf.Sub"(%levels, %zero) : (!wide, !wide) -> !wide
  return %result : !wide
}

func.func @weight_steps(%weights: !stored) -> !wide {
  %result = "tf.Cast"(%weights) : (!stored) -> !wide
  return %result : !wide
}

//===----------------------------------------------------------------------===//
// Quantized products
//===----------------------------------------------------------------------===//

// Stands for the function of the last section that has the product's kind.
func.func private @product(!wide, !wide) -> !real

// `scales` are the products of the scales of the two factors.
func.func @scaled_product(%x: !wide, %y: !wide, %scales: !real) -> !real {
  %sums = call @product(%x, %y) : (!wide, !wide) -> !real
  %result = "tf.Mul"(%sums, %scales) : (!real, !real) -> !real
  return %result : !real
}

// Spreads the range of `x`, with zero, over the 256 levels.
func.func @dynamic_range_product(%x: !real, %weights: !stored, %scales: !real) -> !real {
  %all = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %nought = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %tiny = "tf.Const"() <{value = dense<1.0e-30> : tensor<f32>}> : () -> tensor<f32>
  %first = "tf.Const"() <{value = dense<-128.0> : tensor<f32>}> : () -> tensor<f32>
  %count = "tf.Const"() <{value = dense<255.0> : tensor<f32>}> : () -> tensor<f32>
  %flat = "tf.Reshape"(%x, %all) : (!real, tensor<1xi32>) -> !real
  %least = "tf.Min"(%flat, %all) : (!real, tensor<1xi32>) -> !real
  %greatest = "tf.Max"(%flat, %all) : (!real, tensor<1xi32>) -> !real
  %min = "tf.Minimum"(%least, %nought) : (!real, tensor<f32>) -> !real
  %max = "tf.Maximum"(%greatest, %tiny) : (!real, tensor<f32>) -> !real
  %width = "tf.Sub"(%max, %min) : (!real, !real) -> !real
  %scale = "tf.RealDiv"(%width, %count) : (!real, tensor<f32>) -> !real
  %below = "tf.RealDiv"(%min, %scale) : (!real, !real) -> !real
  %offset = "tf.Sub"(%first, %below) : (tensor<f32>, !real) -> !real
  %whole = "tf.Round"(%offset) : (!real) -> !real
  %zero = "tf.Cast"(%whole) : (!real) -> !wide

  %stored = call @quantize(%x, %scale, %zero) : (!real, !real, !wide) -> !stored
  %lhs = call @activation_steps(%stored, %zero) : (!stored, !wide) -> !wide
  %rhs = call @weight_steps(%weights) : (!stored) -> !wide
  %both = "tf.Mul"(%scale, %scales) : (!real, !real) -> !real
  %result = call @scaled_product(%lhs, %rhs, %both) : (!wide, !wide, !real) -> !real
  return %result : !real
}

//===----------------------------------------------------------------------===//
// Sums of products of integers
//
// An op with an `attr_map` gets the attributes that the lifted product's map
// lists. Where there is no kernel for integers, doubles hold the sums exactly.
//===----------------------------------------------------------------------===//

func.func @matmul(%x: !wide, %y: !wide) -> !real {
  %sums = "tf.MatMul"(%x, %y) {attr_map} : (!wide, !wide) -> !wide
  %result = "tf.Cast"(%sums) : (!wide) -> !real
  return %result : !real
}

func.func @batch_matmul(%x: !wide, %y: !wide) -> !real {
  %sums = "tf.BatchMatMulV2"(%x, %y) {attr_map} : (!wide, !wide) -> !wide
  %result = "tf.Cast"(%sums) : (!wide) -> !real
  return %result : !real
}

func.func @einsum(%x: !wide, %y: !wide) -> !real {
  %sums = "tf.Einsum"(%x, %y) <{equation = "ab,bc->ac"}> {attr_map} : (!wide, !wide) -> !wide
  %result = "tf.Cast"(%sums) : (!wide) -> !real
  return %result : !real
}

func.func @conv2d(%x: !wide, %y: !wide) -> !real {
  %sums = "tf.Conv2D"(%x, %y) <{padding = "VALID", strides = [1, 1, 1, 1]}> {attr_map}
      : (!wide, !wide) -> !wide
  %result = "tf.Cast"(%sums) : (!wide) -> !real
  return %result : !real
}

func.func @depthwise_conv2d(%x: !wide, %y: !wide) -> !real {
  %lhs = "tf.Cast"(%x) : (!wide) -> !exact
  %rhs = "tf.Cast"(%y) : (!wide) -> !exact
  %sums = "tf.DepthwiseConv2dNative"(%lhs, %rhs) <{padding = "VALID", strides = [1, 1, 1, 1]}> {attr_map}
      : (!exact, !exact) -> !exact
  %result = "tf.Cast"(%sums) : (!exact) -> !real
  return %result : !real
}

func.func @conv3d(%x: !wide, %y: !wide) -> !real {
  %lhs = "tf.Cast"(%x) : (!wide) -> !exact
  %rhs = "tf.Cast"(%y) : (!wide) -> !exact
  %sums = "tf.Conv3D"(%lhs, %rhs) <{padding = "VALID", strides = [1, 1, 1, 1, 1]}> {attr_map}
      : (!exact, !exact) -> !exact
  %result = "tf.Cast"(%sums) : (!exact) -> !real
  return %result : !real
}
