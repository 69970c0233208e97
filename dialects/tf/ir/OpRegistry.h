//===- OpRegistry.h - The signatures of TensorFlow's ops --------*- C++ -*-===//
//
// What is known of every op of TensorFlow, whether or not it has a C++ class.
// `TensorFlowDialect::lookupSignature` also knows a context's custom ops.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_OPREGISTRY_H
#define SLUICE_DIALECTS_TF_IR_OPREGISTRY_H

#include "dialects/tf/ir/DataType.h"

namespace mlir::TF {

/// An input or an output: one tensor, `numberAttr` tensors of one type, or one
/// tensor for each type in `typeListAttr`.
struct ArgSignature {
  StringRef name;
  /// `Invalid` if `typeAttr` or `typeListAttr` gives the type.
  tf_type::DataType type;
  StringRef typeAttr;
  StringRef numberAttr;
  StringRef typeListAttr;
  bool isRef;

  bool isVariadic() const {
    return !numberAttr.empty() || !typeListAttr.empty();
  }
};

enum class AttrKind : uint8_t {
  Bool,
  Float,
  Func,
  Int,
  Shape,
  String,
  Tensor,
  Type
};

struct AttrSignature {
  StringRef name;
  AttrKind kind;
  bool isList;
  /// Whether it only repeats the type or the count of an input or an output.
  bool isDerived;
  /// The default in MLIR's attribute syntax; empty if a value is required.
  StringRef defaultValue;
};

struct OpSignature {
  /// TensorFlow's name, without "tf.".
  StringRef name;
  ArrayRef<ArgSignature> inputs;
  ArrayRef<ArgSignature> outputs;
  ArrayRef<AttrSignature> attrs;
  bool isStateful;

  const AttrSignature *lookupAttr(StringRef attrName) const;

  /// Whether the op can do more than compute its results. Ops that write
  /// through a reference, take a resource or call a function can, though
  /// TensorFlow does not mark all of them stateful.
  bool mayHaveSideEffects() const;
};

/// TensorFlow's own ops, sorted by name.
ArrayRef<OpSignature> getOpRegistry();

/// The signature of TensorFlow's own op `name`, or null.
const OpSignature *lookupInOpRegistry(StringRef name);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_OPREGISTRY_H
