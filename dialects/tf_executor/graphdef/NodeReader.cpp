//===- NodeReader.cpp - Converts a node to an op --------------------------===//

#include "dialects/tf_executor/graphdef/NodeReader.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"

using namespace mlir;
using namespace mlir::tf_proto;
using TF::AttrKind;

bool tf_proto::isImpliedByResults(OperationName name, StringRef attr) {
  return name.isRegistered() &&
         llvm::is_contained(
             {"output_shapes", "shapes", "shape", "dtype", "element_dtype"},
             attr) &&
         !llvm::is_contained(name.getAttributeNames(), attr);
}

Attribute tf_proto::getDefaultValue(const TF::AttrSignature &attr,
                                    MLIRContext *context) {
  if (attr.defaultValue.empty())
    return nullptr;
  return parseAttribute(attr.defaultValue, context);
}

LogicalResult NodeOp::checkNumOperands(Location loc, size_t count) const {
  size_t expected = llvm::sum_of(inputSizes, size_t(0));
  if (count == expected)
    return success();
  return emitError(loc) << name << " takes " << expected
                        << " inputs here, but has " << count;
}

Operation *NodeOp::create(Location loc, ValueRange operands) {
  Builder builder(loc.getContext());
  if (name.hasTrait<OpTrait::AttrSizedOperandSegments>())
    attributes.set("operandSegmentSizes",
                   builder.getDenseI32ArrayAttr(inputSizes));
  if (name.hasTrait<OpTrait::AttrSizedResultSegments>())
    attributes.set("resultSegmentSizes",
                   builder.getDenseI32ArrayAttr(outputSizes));
  // Setting attributes one by one spares the context a dictionary per op.
  Operation *op = Operation::create(
      loc, name, resultTypes, operands, NamedAttrList(),
      /*properties=*/nullptr, /*successors=*/{}, /*numRegions=*/0);
  NamedAttrList discardable;
  for (NamedAttribute attribute : attributes) {
    if (op->getPropertiesStorageSize() &&
        op->getInherentAttr(attribute.getName()))
      op->setInherentAttr(attribute.getName(), attribute.getValue());
    else
      discardable.push_back(attribute);
  }
  op->setDiscardableAttrs(discardable.getDictionary(loc.getContext()));
  return op;
}

NodeReader::NodeReader(MLIRContext *context, AttrReader attrReader,
                       Options options)
    : dialect(context->getOrLoadDialect<TF::TensorFlowDialect>()),
      attrReader(std::move(attrReader)), options(options) {}

const NodeReader::Kind *NodeReader::lookupKind(StringRef name) {
  if (auto known = kinds.find(name); known != kinds.end())
    return &known->second;
  const TF::OpSignature *signature = lookupSignature(name);
  if (!signature)
    return nullptr;

  MLIRContext *context = dialect->getContext();
  StringRef stem = name;
  bool isStateless = stem.consume_front("Stateless");
  bool isControlFlow = llvm::is_contained({"If", "While", "Case"}, stem);
  Kind kind{
      OperationName(("tf." + (isControlFlow ? stem : name)).str(), context),
      signature};
  if (isControlFlow)
    kind.isStateless = BoolAttr::get(context, isStateless);
  for (const TF::AttrSignature &attr : signature->attrs)
    kind.defaults.emplace_back(StringAttr::get(context, attr.name),
                               getDefaultValue(attr, context));
  return &kinds.try_emplace(name, kind).first->second;
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

static bool isHint(StringRef name) {
  return llvm::is_contained(
      {"_class", "_collective_manager_ids", "_has_manual_control_dependencies",
       "_lower_using_switch_merge", "_num_original_outputs",
       "_read_only_resource_inputs", "config_proto", "debug_name"},
      name);
}

LogicalResult NodeReader::readAttributes(Location loc, const NodeDef &node,
                                         NodeOp &op) {
  MLIRContext *context = loc.getContext();
  for (const AttrEntry &entry : node.attr()) {
    StringRef name = entry.key();
    if (name.empty() || name == "_output_shapes" ||
        (options.dropHints && isHint(name)))
      continue;
    FailureOr<Attribute> value = attrReader.read(loc, entry.value());
    if (failed(value))
      return failure();
    op.attributes.set(name, *value);
  }
  if (!node.device().empty())
    op.attributes.set(TF::kDeviceAttr, StringAttr::get(context, node.device()));
  return success();
}

static bool hasKind(Attribute value, AttrKind kind) {
  switch (kind) {
  case AttrKind::Bool:
    return isa<BoolAttr>(value);
  case AttrKind::Float:
    return isa<FloatAttr>(value);
  case AttrKind::Func:
    return isa<SymbolRefAttr, tf_type::FuncAttr>(value);
  case AttrKind::Int:
    return isa<IntegerAttr>(value) && !isa<BoolAttr>(value);
  case AttrKind::Shape:
    return isa<tf_type::ShapeAttr>(value);
  case AttrKind::String:
    return isa<StringAttr>(value);
  case AttrKind::Tensor:
    return isa<ElementsAttr>(value);
  case AttrKind::Type:
    return isa<TypeAttr>(value);
  }
  llvm_unreachable("unknown kind of attribute");
}

static bool matches(Attribute value, const TF::AttrSignature &attr) {
  auto isItem = [&](Attribute item) { return hasKind(item, attr.kind); };
  if (!attr.isList)
    return isItem(value);
  auto list = dyn_cast<ArrayAttr>(value);
  return list && llvm::all_of(list, isItem);
}

/// Ops name their functions by plain symbols. The attributes that go with a
/// function `f` become the op's `f.NAME`.
static Attribute flattenFunction(StringAttr name, Attribute value,
                                 NamedAttrList &attributes) {
  if (auto list = dyn_cast<ArrayAttr>(value))
    return list.replace([](tf_type::FuncAttr function) -> Attribute {
      return function.getName();
    });
  auto function = dyn_cast<tf_type::FuncAttr>(value);
  if (!function || function.getName().getRootReference().empty())
    return value;
  for (NamedAttribute named : function.getAttrs())
    attributes.set(
        StringAttr::get(name.getContext(),
                        name.getValue() + "." + named.getName().getValue()),
        named.getValue());
  return function.getName();
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// Appends the element types of the tensors that `args` stand for, and their
/// counts. The attributes are known to match the signature.
static LogicalResult expandArgs(Location loc, ArrayRef<TF::ArgSignature> args,
                                const NamedAttrList &attributes,
                                SmallVectorImpl<int32_t> &sizes,
                                SmallVectorImpl<Type> *types) {
  constexpr int64_t maxTensors = 1 << 20;
  for (const TF::ArgSignature &arg : args) {
    if (!arg.typeListAttr.empty()) {
      auto list = cast<ArrayAttr>(attributes.get(arg.typeListAttr));
      sizes.push_back(list.size());
      if (types)
        llvm::append_range(*types, list.getAsValueRange<TypeAttr>());
      continue;
    }
    int64_t count = 1;
    if (!arg.numberAttr.empty())
      count = cast<IntegerAttr>(attributes.get(arg.numberAttr)).getInt();
    if (count < 0 || count > maxTensors)
      return emitError(loc, "the attribute '")
             << arg.numberAttr << "' must be between 0 and " << maxTensors;
    sizes.push_back(count);
    if (!types)
      continue;
    Type type = arg.typeAttr.empty()
                    ? getElementType(arg.type, loc.getContext())
                    : cast<TypeAttr>(attributes.get(arg.typeAttr)).getValue();
    type = tf_type::dropRef(type);
    types->append(count,
                  arg.isRef ? tf_type::TensorFlowRefType::get(type) : type);
  }
  return success();
}

/// The shapes of the results that the op's own attributes state, if any.
static SmallVector<Attribute> getStatedShapes(const NodeOp &op, int producer) {
  StringRef name = op.name.stripDialect();
  if (name == "VarHandleOp")
    return {tf_type::ShapeAttr::get(op.name.getIdentifier().getContext(),
                                    ArrayRef<int64_t>())};
  if (llvm::is_contained({"Placeholder", "PlaceholderV2",
                          "PlaceholderWithDefault", "Variable", "VariableV2"},
                         name)) {
    auto shape = cast<tf_type::ShapeAttr>(op.attributes.get("shape"));
    // These once wrote an unknown shape as a scalar's.
    constexpr int kLastAmbiguousProducer = 21;
    bool isAmbiguous =
        name == "Variable" ||
        (name == "Placeholder" && producer <= kLastAmbiguousProducer);
    if (isAmbiguous && shape.getShape().empty())
      return {};
    return {shape};
  }
  for (StringRef attr : {"output_shapes", "shapes"})
    if (auto shapes = dyn_cast_or_null<ArrayAttr>(op.attributes.get(attr));
        shapes && isImpliedByResults(op.name, attr) && op.signature &&
        op.signature->lookupAttr(attr))
      return llvm::to_vector(shapes);
  return {};
}

/// What the handle or the list that `op` creates holds, or null.
static TensorType getStatedSubtype(const NodeOp &op) {
  auto getType = [&](StringRef attr) {
    return cast<TypeAttr>(op.attributes.get(attr)).getValue();
  };
  StringRef name = op.name.stripDialect();
  if (name == "VarHandleOp")
    return cast<tf_type::ShapeAttr>(op.attributes.get("shape"))
        .getTensorType(getType("dtype"));
  if (name == "TensorListReserve" || name == "EmptyTensorList")
    return UnrankedTensorType::get(getType("element_dtype"));
  return nullptr;
}

LogicalResult NodeReader::setResultTypes(Location loc, const NodeDef &node,
                                         ArrayRef<Type> elementTypes,
                                         NodeOp &op) {
  if (node.op() == "Const") {
    op.resultTypes = {cast<ElementsAttr>(op.attributes.get("value")).getType()};
    return success();
  }

  SmallVector<Attribute> stated = getStatedShapes(op, options.producer);
  const AttrValue *recorded = options.useRecordedShapes
                                  ? lookup(node.attr(), "_output_shapes")
                                  : nullptr;
  for (auto [index, elementType] : llvm::enumerate(elementTypes)) {
    Type type = UnrankedTensorType::get(elementType);
    if (stated.size() == elementTypes.size())
      type = cast<tf_type::ShapeAttr>(stated[index]).getTensorType(elementType);
    if (recorded &&
        size_t(recorded->list().shape_size()) == elementTypes.size()) {
      auto shape = readShape(loc, recorded->list().shape(index));
      if (failed(shape))
        return failure();
      // A record that contradicts the op is stale.
      if (Type both = tf_type::getCastCompatibleType(
              type, shape->getTensorType(elementType)))
        type = both;
    }
    op.resultTypes.push_back(type);
  }
  if (TensorType subtype = getStatedSubtype(op)) {
    if (tf_type::isRef(subtype))
      return emitError(loc, "a variable or a list cannot hold references");
    op.resultTypes[0] = tf_type::withSubtypes(op.resultTypes[0], subtype);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

/// TensorFlow's own dialect may have a class for an op that has none here, and
/// then needs to be told where each of several lists ends.
static void setSegmentSizes(NodeOp &op, StringRef name,
                            ArrayRef<TF::ArgSignature> args,
                            ArrayRef<int32_t> sizes) {
  if (llvm::count_if(args, std::mem_fn(&TF::ArgSignature::isVariadic)) > 1)
    op.attributes.set(name,
                      DenseI32ArrayAttr::get(op.name.getContext(), sizes));
}

/// The name and the default, or null, of each attribute of a signature.
using Defaults = ArrayRef<std::pair<StringAttr, Attribute>>;

/// Gives `op` every attribute of its signature, each of the right kind.
static LogicalResult completeAttributes(Location loc, Defaults defaults,
                                        NodeOp &op) {
  for (auto [attr, entry] : llvm::zip(op.signature->attrs, defaults)) {
    auto [name, defaultValue] = entry;
    Attribute value = op.attributes.get(name);
    if (attr.isList && isa_and_present<UnitAttr>(value))
      value = ArrayAttr::get(loc.getContext(), {});
    if (!value)
      value = defaultValue;
    if (!value)
      return emitError(loc) << op.name << " needs the attribute " << name;
    if (!matches(value, attr))
      return emitError(loc) << op.name << " cannot take " << value
                            << " as its attribute " << name;
    if (attr.kind == AttrKind::Func)
      value = flattenFunction(name, value, op.attributes);
    op.attributes.set(name, value);
  }
  return success();
}

/// Drops what the class of `op` does not declare, and a writer can work out.
static void dropRedundantAttributes(Defaults defaults, NodeOp &op) {
  for (auto [attr, entry] : llvm::zip(op.signature->attrs, defaults)) {
    auto [name, defaultValue] = entry;
    if (!llvm::is_contained(op.name.getAttributeNames(), name) &&
        (attr.isDerived || isImpliedByResults(op.name, name) ||
         op.attributes.get(name) == defaultValue))
      op.attributes.erase(name);
  }
}

FailureOr<NodeOp> NodeReader::read(Location loc, const NodeDef &node) {
  const Kind *kind = lookupKind(node.op());
  if (!kind)
    return emitError(loc, "unknown op '")
           << node.op() << "'; if it is a custom op, give its OpDef with "
           << "--tf-extra-opdefs";
  NodeOp op{kind->name, kind->signature};
  if (failed(readAttributes(loc, node, op)) ||
      failed(completeAttributes(loc, kind->defaults, op)))
    return failure();

  SmallVector<Type> elementTypes;
  if (failed(expandArgs(loc, op.signature->inputs, op.attributes, op.inputSizes,
                        /*types=*/nullptr)) ||
      failed(expandArgs(loc, op.signature->outputs, op.attributes,
                        op.outputSizes, &elementTypes)) ||
      failed(setResultTypes(loc, node, elementTypes, op)))
    return failure();

  if (kind->isStateless)
    op.attributes.set("is_stateless", kind->isStateless);
  if (op.name.stripDialect() == "While" &&
      !cast<ArrayAttr>(op.attributes.get("output_shapes")).empty())
    op.attributes.set("shape_invariant", UnitAttr::get(loc.getContext()));
  if (!op.name.isRegistered()) {
    setSegmentSizes(op, "operandSegmentSizes", op.signature->inputs,
                    op.inputSizes);
    setSegmentSizes(op, "resultSegmentSizes", op.signature->outputs,
                    op.outputSizes);
    return op;
  }
  dropRedundantAttributes(kind->defaults, op);
  return op;
}

FailureOr<NodeOp> NodeReader::readCall(Location loc, const NodeDef &node,
                                       FlatSymbolRefAttr symbol,
                                       const OpDef &callee,
                                       ArrayRef<Type> elementTypes) {
  NodeOp op{OperationName("tf.LegacyCall", loc.getContext()), nullptr, &callee};
  if (failed(readAttributes(loc, node, op)) ||
      failed(setResultTypes(loc, node, elementTypes, op)))
    return failure();
  op.attributes.set("f", symbol);
  op.inputSizes.assign(callee.input_arg_size(), 1);
  op.outputSizes.assign(elementTypes.size(), 1);
  return op;
}
