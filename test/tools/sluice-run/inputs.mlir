// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/npy.py "é x.npy" "<i4" 2,2 "<4i" 1 2 3 4
// RUN: sluice-run %s --input "é x.npy" | FileCheck %s

// Column-major and big-endian files hold the same array.
// RUN: %python %S/Inputs/npy.py other.npy ">i4" 2,2 ">4i" 1 3 2 4 F
// RUN: sluice-run %s --input other.npy | FileCheck %s
// CHECK{LITERAL}: dense<[[-1, -2], [-3, -4]]> : tensor<2x2xi32>

// What is written is read back.
// RUN: sluice-run %s --input other.npy --output-dir out/put
// RUN: sluice-run %s --input out/put/output_0.npy | FileCheck %s --check-prefix=TWICE
// TWICE{LITERAL}: dense<[[1, 2], [3, 4]]>

// RUN: %python %S/Inputs/npy.py words.npy "<U2" 2, "<4I" 233 0 97 98
// RUN: sluice-run %s --function=words --input words.npy | FileCheck %s --check-prefix=WORDS
// WORDS: dense<["\C3\A9", "ab"]>

// RUN: not sluice-run %s 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: error: 'main' takes 1 input(s), but got 0
// COUNT: note: input 0 has type 'tensor<?x2xi32>'

// RUN: %python %S/Inputs/npy.py floats.npy "<f8" 1,2 "<2d" 1 2
// RUN: not sluice-run %s --input floats.npy 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: error: input 0 of 'main' has type 'tensor<?x2xi32>', but floats.npy holds a tensor<1x2xf64>: the element type differs

// RUN: %python %S/Inputs/npy.py vector.npy "<i4" 2, "<2i" 1 2
// RUN: not sluice-run %s --input vector.npy 2>&1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: holds a tensor<2xi32>: the shape differs

// RUN: %python %S/Inputs/npy.py short.npy "<i4" 9,2 "<2i" 1 2
// RUN: not sluice-run %s --input short.npy 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: short.npy{{.*}}error: the file has 8 bytes of data, which does not fit its shape [9, 2]

// RUN: not sluice-run %s --input %s 2>&1 | FileCheck %s --check-prefix=FORMAT
// FORMAT: error: this is not a .npy file

func.func @main(%x: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %0 = "tf.Neg"(%x) : (tensor<?x2xi32>) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}

func.func @words(%x: tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string> {
  return %x : tensor<2x!tf_type.string>
}
