//===- NodeWriter.cpp - Converts an op to a node --------------------------===//

#include "dialects/tf_executor/graphdef/NodeWriter.h"

#include "dialects/tf_executor/graphdef/NodeReader.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::tf_proto;

static bool isCall(Operation *op) {
  return isa<func::CallOp>(op) ||
         op->getName().getStringRef() == "tf.LegacyCall";
}

/// TensorFlow's name for `op`, which forwards or returns `resultTypes`; empty
/// if it has none.
static std::string getOpName(Operation *op, TypeRange resultTypes) {
  StringRef name = op->getName().stripDialect();
  if (isa<arith::ConstantOp>(op))
    return "Const";
  if (isCall(op))
    return cast<SymbolRefAttr>(cast<CallOpInterface>(op).getCallableForCallee())
        .getLeafReference()
        .str();
  if (isa_and_present<tf_executor::TensorFlowExecutorDialect>(
          op->getDialect())) {
    bool isRef = !resultTypes.empty() && tf_type::isRef(resultTypes[0]);
    return ((isRef ? "Ref" : "") + name.split('.').first).str();
  }
  if (!TF::isTFOp(op) || op->getNumRegions() != 0)
    return "";
  auto isStateless = op->getAttrOfType<BoolAttr>("is_stateless");
  if (isStateless && isStateless.getValue() &&
      llvm::is_contained({"If", "While", "Case"}, name))
    return ("Stateless" + name).str();
  return name.str();
}

/// How many of `total` tensors each of `args` stands for.
static FailureOr<SmallVector<int32_t, 4>>
getSizes(Operation *op, ArrayRef<TF::ArgSignature> args, int64_t total,
         StringRef segmentsName, const NamedAttrList &attributes) {
  if (auto segments = op->getAttrOfType<DenseI32ArrayAttr>(segmentsName))
    if (size_t(segments.size()) == args.size() &&
        llvm::all_of(segments.asArrayRef(),
                     [](int32_t size) { return size >= 0; }) &&
        llvm::sum_of(segments.asArrayRef(), int64_t(0)) == total)
      return SmallVector<int32_t, 4>(segments.asArrayRef());

  // The last count follows from the total; any others must be attributes.
  auto getCountName = [](const TF::ArgSignature &arg) {
    return arg.numberAttr.empty() ? arg.typeListAttr : arg.numberAttr;
  };
  StringRef lastCount;
  for (const TF::ArgSignature &arg : args)
    if (arg.isVariadic())
      lastCount = getCountName(arg);

  SmallVector<int32_t, 4> sizes;
  SmallVector<size_t> open;
  for (const TF::ArgSignature &arg : args) {
    Attribute count =
        arg.isVariadic() ? attributes.get(getCountName(arg)) : nullptr;
    int32_t &size = sizes.emplace_back(arg.isVariadic() ? -1 : 1);
    if (arg.isVariadic() && getCountName(arg) == lastCount) {
      open.push_back(sizes.size() - 1);
      size = 0;
    } else if (auto list = dyn_cast_or_null<ArrayAttr>(count)) {
      size = list.size();
    } else if (auto number = dyn_cast_or_null<IntegerAttr>(count)) {
      size = number.getValue().getLimitedValue(INT32_MAX);
    }
  }
  int64_t rest = total - llvm::sum_of(sizes, int64_t(0));
  for (size_t index : open)
    sizes[index] = rest / int64_t(open.size());
  if (llvm::any_of(sizes, [](int32_t size) { return size < 0; }) ||
      llvm::sum_of(sizes, int64_t(0)) != total)
    return op->emitOpError("has operands or results that do not match "
                           "TensorFlow's signature");
  return sizes;
}

/// Finds the `sizes` of `args`, which stand for tensors of `types`, and sets
/// the attributes that repeat those types and counts.
static LogicalResult deriveAttributes(Operation *op,
                                      ArrayRef<TF::ArgSignature> args,
                                      TypeRange types, StringRef segmentsName,
                                      SmallVectorImpl<int32_t> &sizes,
                                      NamedAttrList &attributes) {
  FailureOr<SmallVector<int32_t, 4>> found =
      getSizes(op, args, types.size(), segmentsName, attributes);
  if (failed(found))
    return failure();
  sizes = std::move(*found);
  Builder builder(op);
  for (auto [arg, size] : llvm::zip(args, sizes)) {
    auto elementTypes =
        llvm::map_to_vector(types.take_front(size), [](Type type) {
          return tf_type::dropRefAndSubtypes(getElementTypeOrSelf(type));
        });
    types = types.drop_front(size);
    if (!arg.numberAttr.empty())
      attributes.set(arg.numberAttr, builder.getI64IntegerAttr(size));
    if (!arg.typeListAttr.empty())
      attributes.set(arg.typeListAttr, builder.getTypeArrayAttr(elementTypes));
    if (!arg.typeAttr.empty() && size != 0)
      attributes.set(arg.typeAttr, TypeAttr::get(elementTypes.front()));
  }
  return success();
}

static Attribute getShapeOf(Type type) {
  return tf_type::ShapeAttr::get(type.getContext(), cast<ShapedType>(type));
}

/// The attribute `attr` that the results of `op` tell, or null.
static Attribute getImpliedValue(Operation *op, const TF::AttrSignature &attr) {
  if (!isImpliedByResults(op->getName(), attr.name) ||
      !llvm::all_of(op->getResultTypes(), llvm::IsaPred<ShapedType>))
    return nullptr;
  if (attr.isList) {
    if (op->getName().stripDialect() == "While" &&
        !op->hasAttr("shape_invariant"))
      return nullptr;
    return ArrayAttr::get(
        op->getContext(),
        llvm::map_to_vector(op->getResultTypes(), getShapeOf));
  }
  if (op->getNumResults() != 1)
    return nullptr;
  Type type = op->getResult(0).getType();
  TensorType subtype = tf_type::getSingleSubtype(type);
  if (attr.kind == TF::AttrKind::Type)
    return subtype ? TypeAttr::get(subtype.getElementType()) : nullptr;
  bool isHandle = op->getName().stripDialect() == "VarHandleOp";
  return getShapeOf(isHandle && subtype ? subtype : type);
}

/// Reunites the function `name` with the op's attributes `name.*`.
static Attribute getFunction(Operation *op, StringRef name,
                             SymbolRefAttr symbol) {
  NamedAttrList own;
  for (NamedAttribute named : op->getDiscardableAttrs())
    if (auto [prefix, rest] = named.getName().getValue().split('.');
        prefix == name && !rest.empty())
      own.set(rest, named.getValue());
  return tf_type::FuncAttr::get(op->getContext(), symbol,
                                own.getDictionary(op->getContext()));
}

/// The attributes that `op` has and that a node of `signature` would have too.
static NamedAttrList getOwnAttributes(Operation *op,
                                      const TF::OpSignature *signature) {
  NamedAttrList attributes;
  for (NamedAttribute named : op->getAttrs()) {
    StringRef name = named.getName();
    bool isMlirOnly =
        name.contains('.') || name.ends_with("SegmentSizes") ||
        name == TF::kDeviceAttr || name == "name" ||
        llvm::is_contained(op->getName().getAttributeNames(), name);
    if (isMlirOnly && !name.starts_with("_") &&
        !(signature && signature->lookupAttr(name)))
      continue;
    auto symbol = dyn_cast<SymbolRefAttr>(named.getValue());
    attributes.set(name,
                   symbol ? getFunction(op, name, symbol) : named.getValue());
  }
  return attributes;
}

/// Adds the attributes of `signature` that `op` implies or leaves at their
/// defaults.
static LogicalResult addMissingAttributes(Operation *op,
                                          const TF::OpSignature &signature,
                                          NamedAttrList &attributes) {
  for (const TF::AttrSignature &attr : signature.attrs) {
    Attribute value = attributes.get(attr.name);
    if (!value)
      value = getImpliedValue(op, attr);
    if (!value)
      value = getDefaultValue(attr, op->getContext());
    if (!value)
      return op->emitOpError("needs the attribute '") << attr.name << "'";
    attributes.set(attr.name, value);
  }
  return success();
}

FailureOr<NodeOutputs> tf_proto::writeNode(Operation *op, NodeDef &node) {
  TypeRange operandTypes = tf_executor::getDataOperands(op).getTypes();
  TypeRange resultTypes = op->getResultTypes();
  if (op->getNumResults() != 0 &&
      tf_executor::isControl(op->getResults().back()))
    resultTypes = resultTypes.drop_back();
  if (isa<tf_executor::NextIterationSinkOp>(op))
    resultTypes = operandTypes = operandTypes.drop_front();

  node.set_op(getOpName(op, resultTypes));
  if (node.op().empty())
    return op->emitOpError("has no counterpart in a TensorFlow graph")
           << (op->getNumRegions() ? "; convert regions to functions first"
                                   : "");
  if (auto device = op->getAttrOfType<StringAttr>(TF::kDeviceAttr))
    node.set_device(device.str());

  NodeOutputs outputs;
  auto *dialect = op->getContext()->getLoadedDialect<TF::TensorFlowDialect>();
  if (!isCall(op))
    outputs.signature = dialect ? dialect->lookupSignature(node.op())
                                : TF::lookupInOpRegistry(node.op());
  NamedAttrList attributes = getOwnAttributes(op, outputs.signature);
  if (const TF::OpSignature *signature = outputs.signature) {
    SmallVector<int32_t, 4> inputSizes;
    if (failed(deriveAttributes(op, signature->inputs, operandTypes,
                                "operandSegmentSizes", inputSizes,
                                attributes)) ||
        failed(deriveAttributes(op, signature->outputs, resultTypes,
                                "resultSegmentSizes", outputs.sizes,
                                attributes)) ||
        failed(addMissingAttributes(op, *signature, attributes)))
      return failure();
  }

  for (NamedAttribute named : attributes.getDictionary(op->getContext()))
    if (failed(writeAttr(op->getLoc(), named.getName(), named.getValue(),
                         *node.mutable_attr())))
      return failure();
  return outputs;
}
