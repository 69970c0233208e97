// RUN: sluice-opt %s --split-input-file --verify-diagnostics

func.func @no_broadcasting(%x: tensor<1xf32>, %y: tensor<3xf32>) {
  // expected-error @+1 {{must have the same shape}}
  %0 = stablehlo.add %x, %y : (tensor<1xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @result_type(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{result #0 must be a 'tensor<3x2xf32>', but is a 'tensor<2x3xf32>'}}
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @range(%x: tensor<4xf32>) {
  // expected-error @+1 {{the range 2:5:1 is not valid for dimension 0}}
  %0 = stablehlo.slice %x [2:5] : (tensor<4xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @contracted_twice(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{batching and contracting dimensions: 1 is repeated}}
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1, 1] x [0, 1] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_too_large(%x: tensor<3x2xf32>, %i: tensor<1xi32>) {
  // expected-error @+1 {{a slice of size 4 does not fit in [3, 2]}}
  %0 = "stablehlo.gather"(%x, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 1, 4>}> : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @narrow_accumulator(%x: tensor<3xi32>, %zero: tensor<i32>) {
  // expected-error @+1 {{a region on 'tensor<i8>' cannot reduce 'tensor<3xi32>'}}
  %0 = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i8>
   reducer(%a: tensor<i8>, %b: tensor<i8>) {
    stablehlo.return %a : tensor<i8>
  }
  return
}

// -----

// expected-error @+1 {{expected each of i, o and the numbers from 0 once}}
module attributes {stablehlo.layouts = #stablehlo.conv<[b, 0, f]x[1, i, o]->[b, 0, f]>} {}
