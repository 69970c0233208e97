// RUN: sluice-opt %s --split-input-file --verify-diagnostics

func.func @rows(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>, %b: none) {
  // expected-error@+1 {{computes 8 elements, but its result has 4}}
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<1x4xf32>
  return
}

// -----

func.func @count(%x: tensor<2xf32>) {
  // expected-error@+1 {{has 2 operands, but 'values_count' is 3}}
  %0 = "tfl.pack"(%x, %x) <{axis = 0 : i32, values_count = 3 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @activation(%x: tensor<2xf32>) {
  // expected-error@+1 {{one of the strings NONE, RELU}}
  %0 = tfl.add %x, %x {fused_activation_function = "GELU"} : tensor<2xf32>
  return
}

// -----

func.func @statistics(%x: tensor<2xf32>) {
  // expected-error@+1 {{needs two floats as 'layerStats'}}
  %0 = "quantfork.stats"(%x) <{layerStats = dense<0.0> : tensor<3xf32>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}
