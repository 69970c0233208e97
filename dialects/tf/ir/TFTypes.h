//===- TFTypes.h - The tf_type dialect --------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_TFTYPES_H
#define SLUICE_DIALECTS_TF_IR_TFTYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/TypeRange.h"

#include "dialects/tf/ir/TFTypeDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/tf/ir/TFTypes.h.inc"

#define GET_ATTRDEF_CLASSES
#include "dialects/tf/ir/TFAttributes.h.inc"

namespace mlir::tf_type {

// Each function below takes an element type or a tensor of it.

bool isRef(Type type);
/// Whether `type` is a resource or a reference to one.
bool isResource(Type type);
/// Whether `type` is a variant or a reference to one.
bool isVariant(Type type);

/// What a resource or a variant is known to hold; empty for any other type.
ArrayRef<TensorType> getSubtypes(Type type);
/// The one subtype of a resource or a variant, or null.
TensorType getSingleSubtype(Type type);
/// The resource or variant `type`, holding `subtypes` instead.
Type withSubtypes(Type type, ArrayRef<TensorType> subtypes);

Type dropRef(Type type);
Type dropSubtypes(Type type);
Type dropRefAndSubtypes(Type type);

/// The type that has all that is known of `a` and of `b`, or null if no value
/// can have both types. With `ignoreRefOfA`, a reference `a` may be read to
/// give `b`.
Type getCastCompatibleType(Type a, Type b, bool ignoreRefOfA = false);

/// Whether one value can have all of `types`, given that references are read.
bool areCastCompatible(TypeRange types);

/// Whether the element types agree, apart from how well subtypes are known.
bool hasCompatibleElementTypes(Type a, Type b, bool ignoreRefOfA = false);

/// The most precise type that a value of type `a` and a value of type `b` both
/// have, or null if their element types differ.
Type getCommonSupertype(Type a, Type b);

/// Whether the types have pairwise compatible element types, given that
/// references are read, and shapes that broadcast.
bool areBroadcastCompatible(TypeRange lhs, TypeRange rhs);

} // namespace mlir::tf_type

namespace mlir::TF {
using tf_type::FuncAttr;
using tf_type::PlaceholderAttr;
using tf_type::ResourceType;
using tf_type::ShapeAttr;
using tf_type::StringType;
using tf_type::TensorFlowRefType;
using tf_type::TensorProtoAttr;
using tf_type::VariantType;
} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_TFTYPES_H
