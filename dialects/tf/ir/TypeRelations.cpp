//===- TypeRelations.cpp - References, subtypes and compatibility ---------===//

#include "dialects/tf/ir/TFTypes.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::tf_type;

/// As getElementTypeOrSelf, but without its search for an interface: verifiers
/// and analyses ask this of every value.
static Type getElements(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return ranked.getElementType();
  if (auto unranked = dyn_cast<UnrankedTensorType>(type))
    return unranked.getElementType();
  return type;
}

static Type withElementType(Type type, Type elementType) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor)
    return elementType;
  if (tensor.getElementType() == elementType)
    return type;
  return tensor.clone(elementType);
}

static Type getElementTypeWithoutRef(Type type) {
  Type elementType = getElements(type);
  if (auto ref = dyn_cast<TensorFlowRefType>(elementType))
    return ref.getReferencedType();
  return elementType;
}

bool tf_type::isRef(Type type) {
  return isa<TensorFlowRefType>(getElements(type));
}

bool tf_type::isResource(Type type) {
  return isa<ResourceType>(getElementTypeWithoutRef(type));
}

bool tf_type::isVariant(Type type) {
  return isa<VariantType>(getElementTypeWithoutRef(type));
}

ArrayRef<TensorType> tf_type::getSubtypes(Type type) {
  Type elementType = getElements(type);
  if (auto resource = dyn_cast<ResourceType>(elementType))
    return resource.getSubtypes();
  if (auto variant = dyn_cast<VariantType>(elementType))
    return variant.getSubtypes();
  return {};
}

TensorType tf_type::getSingleSubtype(Type type) {
  ArrayRef<TensorType> subtypes = getSubtypes(type);
  return subtypes.size() == 1 ? subtypes.front() : TensorType();
}

Type tf_type::withSubtypes(Type type, ArrayRef<TensorType> subtypes) {
  Type elementType = getElements(type);
  MLIRContext *context = type.getContext();
  if (isa<ResourceType>(elementType))
    return withElementType(type, ResourceType::get(context, subtypes));
  if (isa<VariantType>(elementType))
    return withElementType(type, VariantType::get(context, subtypes));
  return type;
}

Type tf_type::dropRef(Type type) {
  return isRef(type) ? withElementType(type, getElementTypeWithoutRef(type))
                     : type;
}

Type tf_type::dropSubtypes(Type type) {
  return getSubtypes(type).empty() ? type : withSubtypes(type, {});
}

Type tf_type::dropRefAndSubtypes(Type type) {
  return dropSubtypes(dropRef(type));
}

/// Combines the subtypes of two handles pairwise. Fails if their numbers differ
/// or `combine` gives null.
static FailureOr<Type> combineSubtypes(Type a, Type b,
                                       function_ref<Type(Type, Type)> combine) {
  if (getSubtypes(a).size() != getSubtypes(b).size())
    return failure();
  SmallVector<TensorType> subtypes;
  for (auto [left, right] : llvm::zip_equal(getSubtypes(a), getSubtypes(b))) {
    Type combined = combine(left, right);
    if (!combined)
      return failure();
    subtypes.push_back(cast<TensorType>(combined));
  }
  return withSubtypes(a, subtypes);
}

static Type mergeElementTypes(Type a, Type b) {
  if (a == b)
    return a;
  if (dropSubtypes(a) != dropSubtypes(b))
    return {};
  if (getSubtypes(a).empty())
    return b;
  if (getSubtypes(b).empty())
    return a;
  FailureOr<Type> merged = combineSubtypes(a, b, [](Type left, Type right) {
    return getCastCompatibleType(left, right);
  });
  if (succeeded(merged))
    return *merged;
  // A variant's subtype is a hint: lists of any items are one data type.
  return isa<VariantType>(a) ? a : Type();
}

Type tf_type::getCastCompatibleType(Type a, Type b, bool ignoreRefOfA) {
  if (a == b)
    return a;
  if (ignoreRefOfA && !isRef(b))
    a = dropRef(a);
  auto tensorA = dyn_cast<TensorType>(a), tensorB = dyn_cast<TensorType>(b);
  if (!tensorA || !tensorB)
    return tensorA || tensorB ? Type() : mergeElementTypes(a, b);

  Type elementType =
      mergeElementTypes(tensorA.getElementType(), tensorB.getElementType());
  if (!elementType)
    return {};
  if (!tensorA.hasRank())
    return withElementType(b, elementType);
  if (!tensorB.hasRank())
    return withElementType(a, elementType);
  if (failed(verifyCompatibleShape(tensorA.getShape(), tensorB.getShape())))
    return {};
  SmallVector<int64_t> shape(tensorA.getShape());
  for (auto [size, other] : llvm::zip_equal(shape, tensorB.getShape()))
    if (ShapedType::isDynamic(size))
      size = other;
  return tensorA.clone(shape, elementType);
}

bool tf_type::areCastCompatible(TypeRange types) {
  if (llvm::all_equal(types))
    return true;
  Type merged = dropRef(types.front());
  for (Type type : types.drop_front())
    if (merged = getCastCompatibleType(merged, dropRef(type)); !merged)
      return false;
  return true;
}

bool tf_type::hasCompatibleElementTypes(Type a, Type b, bool ignoreRefOfA) {
  return getCastCompatibleType(getElements(a), getElements(b), ignoreRefOfA) !=
         nullptr;
}

Type tf_type::getCommonSupertype(Type a, Type b) {
  if (a == b)
    return a;
  auto tensorA = dyn_cast<TensorType>(a), tensorB = dyn_cast<TensorType>(b);
  if (!tensorA || !tensorB)
    return {};
  Type elementA = tensorA.getElementType(), elementB = tensorB.getElementType();
  if (dropSubtypes(elementA) != dropSubtypes(elementB))
    return {};
  Type elementType = combineSubtypes(elementA, elementB, getCommonSupertype)
                         .value_or(dropSubtypes(elementA));
  if (!tensorA.hasRank() || !tensorB.hasRank() ||
      tensorA.getRank() != tensorB.getRank())
    return UnrankedTensorType::get(elementType);
  SmallVector<int64_t> shape(tensorA.getShape());
  for (auto [size, other] : llvm::zip_equal(shape, tensorB.getShape()))
    if (size != other)
      size = ShapedType::kDynamic;
  return tensorA.clone(shape, elementType);
}

static bool haveBroadcastableShapes(Type a, Type b) {
  auto rankedA = dyn_cast<RankedTensorType>(a);
  auto rankedB = dyn_cast<RankedTensorType>(b);
  SmallVector<int64_t> shape;
  return !rankedA || !rankedB ||
         OpTrait::util::getBroadcastedShape(rankedA.getShape(),
                                            rankedB.getShape(), shape);
}

bool tf_type::areBroadcastCompatible(TypeRange lhs, TypeRange rhs) {
  if (lhs.size() != rhs.size())
    return false;
  return llvm::all_of(llvm::zip_equal(lhs, rhs), [](auto pair) {
    auto [a, b] = pair;
    return isa<TensorType>(a) == isa<TensorType>(b) &&
           hasCompatibleElementTypes(dropRef(a), dropRef(b)) &&
           haveBroadcastableShapes(a, b);
  });
}
