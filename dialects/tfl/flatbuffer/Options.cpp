//===- Options.cpp - Builtin options as attributes, by reflection ---------===//

#include "dialects/tfl/flatbuffer/Options.h"

#include "dialects/tfl/flatbuffer/ElementTypes.h"
#include "dialects/tfl/flatbuffer/Schema_bfbs_generated.h"
#include "dialects/tfl/ir/TFLOps.h"

#include "flatbuffers/reflection.h"

using namespace mlir;
using namespace mlir::TFL;
using reflection::BaseType;
using reflection::Field;

static const reflection::Schema &getSchema() {
  return *reflection::GetSchema(schema::ModelBinarySchema::data());
}

static std::string qualify(StringRef name) {
  return ("mlir.TFL.schema." + name).str();
}

static const reflection::Enum &getEnum(StringRef name) {
  return *getSchema().enums()->LookupByKey(qualify(name).c_str());
}

static std::optional<int64_t> lookupCase(const reflection::Enum &type,
                                         StringRef name) {
  for (const reflection::EnumVal *value : *type.values())
    if (toString(value->name()) == name)
      return value->value();
  return std::nullopt;
}

/// The fields of the table `name` in their order; none if there is no table.
static SmallVector<const Field *> getFields(StringRef name) {
  const auto *table = getSchema().objects()->LookupByKey(qualify(name).c_str());
  SmallVector<const Field *> fields =
      toTables(table ? table->fields() : nullptr);
  llvm::erase_if(fields,
                 [](const Field *field) { return field->deprecated(); });
  llvm::sort(fields,
             [](auto *lhs, auto *rhs) { return lhs->id() < rhs->id(); });
  return fields;
}

/// Whether Schema.fbs gives `field` this attribute.
static bool isMarked(const Field &field, const char *attribute) {
  return field.attributes() && field.attributes()->LookupByKey(attribute);
}

/// The enumeration whose cases a scalar field holds, or null.
static const reflection::Enum *getEnum(const Field &field) {
  int index = field.type()->index();
  return index < 0 ? nullptr : getSchema().enums()->Get(index);
}

std::optional<schema::BuiltinOperator> TFL::lookupBuiltin(StringRef name) {
  static const auto *codes = [] {
    auto *codes = new llvm::StringMap<schema::BuiltinOperator>();
    for (schema::BuiltinOperator code : schema::EnumValuesBuiltinOperator())
      codes->try_emplace(schema::EnumNameBuiltinOperator(code), code);
    return codes;
  }();
  auto entry = codes->find(name);
  return entry == codes->end() ? std::nullopt : std::optional(entry->second);
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

static Attribute readSubgraph(int64_t index, ArrayRef<StringAttr> subgraphs) {
  if (index < 0 || index >= int64_t(subgraphs.size()))
    return {};
  return FlatSymbolRefAttr::get(subgraphs[index]);
}

static Attribute readCase(const reflection::Enum &type, int64_t number,
                          Builder &builder) {
  const reflection::EnumVal *value = type.values()->LookupByKey(number);
  if (!value)
    return {};
  MLIRContext *context = builder.getContext();
  StringRef name = toString(type.name()).rsplit('.').second;
  if (name == "TensorType")
    return TypeAttr::get(readElementType(schema::TensorType(number), context));
  if (name == "MirrorPadMode")
    return MirrorPaddingTypeAttr::get(context, MirrorPaddingType(number));
  if (name == "LSTMKernelType")
    return LSTMKernelTypeAttr::get(context, LSTMKernelType(number));
  return builder.getStringAttr(toString(value->name()));
}

static Attribute readList(const flatbuffers::VectorOfAny *list,
                          const Field &field, ArrayRef<StringAttr> subgraphs,
                          Builder &builder) {
  BaseType type = field.type()->element();
  size_t size = list ? list->size() : 0;
  if (type == reflection::UByte)
    return ConstBytesAttr::get(
        builder.getContext(),
        llvm::toStringRef(ArrayRef(size ? list->Data() : nullptr, size)));
  SmallVector<Attribute> elements;
  for (size_t index = 0; index < size; ++index) {
    int64_t number = flatbuffers::GetAnyVectorElemI(list, type, index);
    if (type == reflection::Float)
      elements.push_back(builder.getF32FloatAttr(
          flatbuffers::GetAnyVectorElemF(list, type, index)));
    else if (isMarked(field, "subgraph"))
      elements.push_back(readSubgraph(number, subgraphs));
    else
      elements.push_back(builder.getI64IntegerAttr(number));
  }
  if (llvm::is_contained(elements, Attribute()))
    return {};
  return builder.getArrayAttr(elements);
}

/// Null if the field's value is invalid. `table` is null to get the default.
static Attribute readField(const flatbuffers::Table *table, const Field &field,
                           ArrayRef<StringAttr> subgraphs, Builder &builder) {
  BaseType type = field.type()->base_type();
  if (type == reflection::Vector)
    return readList(table ? flatbuffers::GetFieldAnyV(*table, field) : nullptr,
                    field, subgraphs, builder);
  if (type == reflection::String)
    return builder.getStringAttr(
        toString(table ? flatbuffers::GetFieldS(*table, field) : nullptr));
  if (type == reflection::Float)
    return builder.getF32FloatAttr(
        table ? flatbuffers::GetAnyFieldF(*table, field) : 0);
  int64_t number = table ? flatbuffers::GetAnyFieldI(*table, field)
                         : field.default_integer();
  if (isMarked(field, "subgraph"))
    return readSubgraph(number, subgraphs);
  if (const reflection::Enum *cases = getEnum(field))
    return readCase(*cases, number, builder);
  if (type == reflection::Bool)
    return builder.getBoolAttr(number);
  return type == reflection::Long ? builder.getI64IntegerAttr(number)
                                  : builder.getI32IntegerAttr(number);
}

LogicalResult TFL::readOptions(const schema::Operator &source,
                               StringRef expected,
                               ArrayRef<StringAttr> subgraphs,
                               OperationState &state) {
  const void *data = source.builtin_options();
  const reflection::EnumVal *kind =
      getEnum("BuiltinOptions")
          .values()
          ->LookupByKey(int64_t(source.builtin_options_type()));
  if (source.builtin_options2()) {
    data = source.builtin_options2();
    kind = getEnum("BuiltinOptions2")
               .values()
               ->LookupByKey(int64_t(source.builtin_options2_type()));
  }
  Builder builder(state.getContext());
  StringRef actual = kind && kind->value() ? toString(kind->name()) : "";
  bool isGeneric = state.name.getStringRef() == StablehloOp::getOperationName();
  if (isGeneric) {
    expected = actual;
    state.addAttribute("options", builder.getStringAttr(actual));
  }
  // Like the runtime, take the defaults in place of another op's table.
  const auto *table = static_cast<const flatbuffers::Table *>(
      actual == expected ? data : nullptr);

  for (const Field *field : getFields(expected)) {
    if (isMarked(*field, "result_type"))
      continue;
    StringAttr name = builder.getStringAttr(toString(field->name()));
    Attribute value = readField(table, *field, subgraphs, builder);
    if (!value)
      return emitError(state.location, "the option ")
             << name << " has an invalid value";
    // An option that the op does not model is kept where it is not the default.
    if (isGeneric || isMarked(*field, "subgraph") ||
        llvm::is_contained(state.name.getAttributeNames(), name) ||
        value != readField(nullptr, *field, subgraphs, builder))
      state.addAttribute(name, value);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

using SubgraphFinder = function_ref<std::optional<int>(StringRef)>;

/// The bits of a scalar of `field`, or of one of its elements.
static std::optional<uint64_t> encodeScalar(Attribute value, const Field &field,
                                            SubgraphFinder findSubgraph) {
  auto string = dyn_cast<StringAttr>(value);
  if (auto symbol = dyn_cast<FlatSymbolRefAttr>(value))
    string = symbol.getAttr();
  if (isMarked(field, "subgraph"))
    return string ? findSubgraph(string) : std::nullopt;
  if (string && getEnum(field))
    return lookupCase(*getEnum(field), string);
  if (auto type = dyn_cast<TypeAttr>(value))
    if (auto code = writeElementType(type.getValue()))
      return uint64_t(*code);
  if (auto mode = dyn_cast<MirrorPaddingTypeAttr>(value))
    return uint64_t(mode.getValue());
  if (auto kernel = dyn_cast<LSTMKernelTypeAttr>(value))
    return uint64_t(kernel.getValue());
  if (auto flag = dyn_cast<BoolAttr>(value))
    return flag.getValue();
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return integer.getValue().trySExtValue();
  if (auto real = dyn_cast<FloatAttr>(value))
    return llvm::bit_cast<uint32_t>(float(real.getValueAsDouble()));
  return std::nullopt;
}

/// Calls `use` with `bits` as an integer as wide as `type`.
template <typename Fn>
static void withWidthOf(BaseType type, uint64_t bits, Fn use) {
  size_t size = flatbuffers::GetTypeSize(type);
  if (size == 1)
    return use(uint8_t(bits));
  return size == 4 ? use(uint32_t(bits)) : use(bits);
}

/// Writes a string or a vector, and returns its offset.
static std::optional<uint64_t> writeList(FlatBufferBuilder &builder,
                                         Attribute value, const Field &field,
                                         SubgraphFinder findSubgraph) {
  BaseType type = field.type()->element();
  auto string = dyn_cast<StringAttr>(value);
  if (string && field.type()->base_type() == reflection::String)
    return writeString(builder, string).o;
  if (auto bytes = dyn_cast<ConstBytesAttr>(value))
    return writeVector(builder, llvm::arrayRefFromStringRef(bytes.getValue()))
        .o;
  auto array = dyn_cast<ArrayAttr>(value);
  if (!array || field.type()->base_type() != reflection::Vector)
    return std::nullopt;
  builder.StartVector(array.size(), flatbuffers::GetTypeSize(type));
  for (Attribute element : llvm::reverse(array)) {
    std::optional<uint64_t> bits = encodeScalar(element, field, findSubgraph);
    if (!bits)
      return std::nullopt;
    withWidthOf(type, *bits, [&](auto scalar) { builder.PushElement(scalar); });
  }
  return builder.EndVector(array.size());
}

FailureOr<WrittenOptions> TFL::writeOptions(FlatBufferBuilder &builder,
                                            Operation *op,
                                            const NamedAttrList &attributes,
                                            SubgraphFinder findSubgraph) {
  StringRef name;
  if (auto builtin = dyn_cast<BuiltinOpInterface>(op))
    name = builtin.getSpec().options;
  else if (auto table = dyn_cast_or_null<StringAttr>(attributes.get("options")))
    name = table;
  WrittenOptions written;
  if (name.empty())
    return written;

  SmallVector<std::pair<const Field *, uint64_t>> values;
  for (const Field *field : getFields(name)) {
    Attribute value = attributes.get(toString(field->name()));
    if (isMarked(*field, "result_type"))
      value = TypeAttr::get(getElementTypeOrSelf(op->getResults().back()));
    if (!value)
      continue;
    std::optional<uint64_t> bits =
        flatbuffers::IsScalar(field->type()->base_type())
            ? encodeScalar(value, *field, findSubgraph)
            : writeList(builder, value, *field, findSubgraph);
    if (!bits)
      return op->emitOpError("cannot be written with ")
             << value << " as '" << toString(field->name()) << "'";
    values.emplace_back(field, *bits);
  }

  flatbuffers::uoffset_t start = builder.StartTable();
  for (auto [field, bits] : values) {
    BaseType type = field->type()->base_type();
    if (!flatbuffers::IsScalar(type))
      builder.AddOffset(field->offset(), Offset<void>(bits));
    else if (int64_t(bits) != field->default_integer())
      withWidthOf(type, bits, [&](auto scalar) {
        builder.AddElement(field->offset(), scalar);
      });
  }
  Offset<void> table(builder.EndTable(start));
  if (auto kind = lookupCase(getEnum("BuiltinOptions"), name)) {
    written.kind = schema::BuiltinOptions(*kind);
    written.table = table;
  } else if (auto kind = lookupCase(getEnum("BuiltinOptions2"), name)) {
    written.kind2 = schema::BuiltinOptions2(*kind);
    written.table2 = table;
  } else {
    return op->emitOpError("names the unknown options '") << name << "'";
  }
  return written;
}
