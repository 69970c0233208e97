//===- ImportFunctions.cpp - Imports the functions of a library -----------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_executor/graphdef/BodyImporter.h"
#include "dialects/tf_executor/graphdef/GraphImporter.h"

using namespace mlir;
using namespace mlir::tf_proto;
using google::protobuf::Arena;

/// Replaces the placeholders among `entries` with the values of `bindings`, and
/// those that are passed to a function. Going deeper could grow without end.
static void substitute(Repeated<AttrEntry> &entries,
                       const Repeated<AttrEntry> &bindings, bool isOutermost) {
  for (AttrEntry &entry : entries) {
    AttrValue &value = *entry.mutable_value();
    if (value.has_func() && isOutermost)
      substitute(*value.mutable_func()->mutable_attr(), bindings,
                 /*isOutermost=*/false);
    if (value.has_placeholder())
      if (const AttrValue *bound = lookup(bindings, value.placeholder()))
        value = *bound;
  }
}

static FailureOr<Type> getElementType(Location loc, const ArgDef &arg,
                                      const Repeated<AttrEntry> &bindings) {
  if (!arg.number_attr().empty() || !arg.type_list_attr().empty())
    return emitError(loc, "the function takes or returns a list of tensors, '")
           << arg.name() << "', which is not supported";
  if (arg.type_attr().empty())
    return readType(loc, arg.type());
  if (const AttrValue *type = lookup(bindings, arg.type_attr()))
    return readType(loc, type->type());
  return emitError(loc, "the function is used without its attribute '")
         << arg.type_attr() << "'";
}

/// The type of a resource argument. Its recorded shape may be its variable's.
static FailureOr<Type> getHandleType(Location loc, const ArgDef &arg) {
  SmallVector<TensorType> subtypes;
  for (const DtypeAndShape &data : arg.handle_data()) {
    FailureOr<TensorType> type =
        readTensorType(loc, data.dtype(), data.shape());
    if (failed(type))
      return failure();
    subtypes.push_back(*type);
  }
  return Type(UnrankedTensorType::get(
      tf_type::ResourceType::get(loc.getContext(), subtypes)));
}

static SmallVector<const TensorShapeProto *>
getRecordedArgumentShapes(const FunctionDef &def) {
  SmallVector<const TensorShapeProto *> shapes(
      def.signature().input_arg_size());
  const AttrValue *all = lookup(def.attr(), "_input_shapes");
  if (all && size_t(all->list().shape_size()) == shapes.size())
    llvm::copy(llvm::make_pointer_range(all->list().shape()), shapes.begin());
  for (const ArgAttrsEntry &entry : def.arg_attr()) {
    const AttrValue *own = lookup(entry.value().attr(), "_output_shapes");
    if (own && own->list().shape_size() == 1 && entry.key() < shapes.size())
      shapes[entry.key()] = &own->list().shape(0);
  }
  return shapes;
}

FailureOr<GraphImporter::Function>
GraphImporter::instantiate(StringRef encoded, const NameAttrList &reference) {
  Location loc =
      NameLoc::get(StringAttr::get(module.getContext(), reference.name()));
  auto *def = Arena::CreateMessage<FunctionDef>(arena.get());
  if (!decode(encoded, *def))
    return emitError(loc, "the function is corrupt");
  if (!def->signature().attr().empty())
    for (NodeDef &node : *def->mutable_node_def())
      substitute(*node.mutable_attr(), reference.attr(), /*isOutermost=*/true);

  Function function{def};
  for (auto [arg, recorded] : llvm::zip(def->signature().input_arg(),
                                        getRecordedArgumentShapes(*def))) {
    FailureOr<Type> type = getElementType(loc, arg, reference.attr());
    if (failed(type))
      return failure();
    if (tf_type::isResource(*type)) {
      type = getHandleType(loc, arg);
    } else if (!recorded || !options.useRecordedShapes) {
      type = UnrankedTensorType::get(*type);
    } else {
      FailureOr<tf_type::ShapeAttr> shape = readShape(loc, *recorded);
      type = failed(shape) ? FailureOr<Type>() : shape->getTensorType(*type);
    }
    if (failed(type))
      return failure();
    function.argumentTypes.push_back(*type);
  }
  for (const ArgDef &arg : def->signature().output_arg()) {
    FailureOr<Type> type = getElementType(loc, arg, reference.attr());
    if (failed(type))
      return failure();
    function.resultElementTypes.push_back(*type);
  }
  return function;
}

FailureOr<GraphImporter::Function *>
GraphImporter::lookupFunction(const NameAttrList &reference) {
  auto encoded = encodedFunctions.find(reference.name());
  if (encoded == encodedFunctions.end() || reference.name().empty())
    return static_cast<Function *>(nullptr);
  // Each set of values for its declared attributes makes another function.
  std::string key = reference.name();
  forEachField(getField(encoded->second, FunctionDef::kSignatureFieldNumber),
               [&](int field, StringRef attr) {
                 if (field != OpDef::kAttrFieldNumber)
                   return;
                 key += '\0';
                 if (const AttrValue *value =
                         lookup(reference.attr(),
                                getField(attr, AttrDef::kNameFieldNumber)))
                   value->AppendToString(&key);
               });
  if (auto known = functions.find(key); known != functions.end())
    return &known->second;

  FailureOr<Function> function = instantiate(encoded->second, reference);
  if (failed(function))
    return failure();
  return &functions.try_emplace(key, *function).first->second;
}

FlatSymbolRefAttr GraphImporter::getSymbol(Function &function) {
  if (!function.symbol) {
    function.symbol =
        FlatSymbolRefAttr::get(claimName(function.def->signature().name()));
    referencedFunctions.push_back(&function);
  }
  return function.symbol;
}

FailureOr<GraphImporter::Values>
GraphImporter::inlineFunction(OpBuilder &builder, const Function &function,
                              ValueRange arguments, unsigned inlineDepth) {
  const FunctionDef &def = *function.def;
  // An inlined function's nodes read as the graph's own.
  bool isOwnFunction =
      function.symbol &&
      builder.getBlock()->getParentOp()->getAttr(
          SymbolTable::getSymbolAttrName()) == function.symbol.getAttr();
  NodeTable body(module.getContext(), *arena,
                 isOwnFunction ? StringRef(def.signature().name()) : "");
  for (const NodeDef &node : def.node_def())
    if (failed(body.add(node)))
      return failure();
  return BodyImporter(*this, body, builder, inlineDepth)
      .importFunction(def, arguments);
}

LogicalResult GraphImporter::importFunctionAttributes(const FunctionDef &def,
                                                      func::FuncOp op) {
  Builder builder(op);
  NamedAttrList attributes;
  if (failed(attrReader.read(op.getLoc(), def.attr(), "tf.", attributes)))
    return failure();
  attributes.erase(TF::kInputShapesAttr);
  if (def.signature().is_stateful())
    attributes.set(TF::kIsStatefulAttr, builder.getUnitAttr());
  if (auto gradient = gradients.find(def.signature().name());
      gradient != gradients.end() && !options.simplify) {
    NameAttrList reference;
    reference.set_name(gradient->second.str());
    if (FlatSymbolRefAttr symbol = attrReader.lookupFunction(reference))
      attributes.set(TF::kGradientAttr, symbol);
  }
  op->setDiscardableAttrs(attributes);
  if (options.simplify)
    return success();

  SmallVector<NamedAttrList> arguments(op.getNumArguments());
  for (const ArgAttrsEntry &entry : def.arg_attr())
    if (entry.key() < arguments.size() &&
        failed(attrReader.read(op.getLoc(), entry.value().attr(), "tf.",
                               arguments[entry.key()])))
      return failure();
  for (const ResourceIdEntry &entry : def.resource_arg_unique_id())
    if (entry.key() < arguments.size())
      arguments[entry.key()].set(TF::kResourceIdAttr,
                                 builder.getI64IntegerAttr(entry.value()));
  op.setAllArgAttrs(llvm::map_to_vector(arguments, [&](NamedAttrList &list) {
    list.erase("tf._output_shapes");
    return list.getDictionary(op.getContext());
  }));
  return success();
}

LogicalResult GraphImporter::importFunction(const Function &function) {
  func::FuncOp op = appendFunction(function.symbol.getAttr());
  op.setPrivate();
  for (Type type : function.argumentTypes)
    op.front().addArgument(type, op.getLoc());
  auto builder = OpBuilder::atBlockEnd(&op.front());
  FailureOr<Values> results = inlineFunction(
      builder, function, op.front().getArguments(), /*inlineDepth=*/0);
  if (failed(results))
    return failure();
  finishFunction(op, *results);
  return importFunctionAttributes(*function.def, op);
}

LogicalResult GraphImporter::importReferencedFunctions() {
  for (; !referencedFunctions.empty(); referencedFunctions.pop_front())
    if (failed(importFunction(*referencedFunctions.front())))
      return failure();
  return failure(hasCorruptFunction);
}
