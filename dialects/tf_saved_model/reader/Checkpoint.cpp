//===- Checkpoint.cpp - Reads the tensors of a checkpoint -----------------===//

#include "dialects/tf_saved_model/reader/Checkpoint.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tf_executor/graphdef/Tensors.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <isa-l/crc.h>
#include <leveldb/env.h>
#include <leveldb/options.h>
#include <leveldb/table.h>
#include <sys/mman.h>

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_saved_model;

//===----------------------------------------------------------------------===//
// The index
//===----------------------------------------------------------------------===//

/// LevelDB allocates the sizes that a table's footer states, and no checksum
/// covers those.
static bool hasPlausibleFooter(StringRef table) {
  constexpr size_t footerSize = 48;
  llvm::DataExtractor footer(table.take_back(footerSize),
                             /*IsLittleEndian=*/true, /*AddressSize=*/0);
  llvm::DataExtractor::Cursor cursor(0);
  bool fits = true;
  // The offsets and the sizes of two blocks.
  for (int field = 0; field < 4; ++field)
    fits &= footer.getULEB128(cursor) <= table.size();
  return !llvm::errorToBool(cursor.takeError()) && fits;
}

LogicalResult Checkpoint::readIndex() {
  std::string path = prefix + ".index";
  auto contents = llvm::MemoryBuffer::getFile(path);
  if (!contents)
    return emitError(loc, "cannot read ")
           << path << ": " << contents.getError().message();
  auto reportDamage = [&] {
    return emitError(loc) << path << " is truncated or corrupt";
  };
  if (!hasPlausibleFooter((*contents)->getBuffer()))
    return reportDamage();

  std::unique_ptr<leveldb::RandomAccessFile> file;
  std::unique_ptr<leveldb::Table> table;
  leveldb::Options options;
  options.paranoid_checks = true;
  leveldb::RandomAccessFile *openedFile = nullptr;
  leveldb::Table *openedTable = nullptr;
  if (options.env->NewRandomAccessFile(path, &openedFile).ok())
    (void)leveldb::Table::Open(options, openedFile,
                               (*contents)->getBufferSize(), &openedTable);
  file.reset(openedFile);
  table.reset(openedTable);
  if (!table)
    return reportDamage();

  leveldb::ReadOptions readOptions;
  readOptions.verify_checksums = true;
  std::unique_ptr<leveldb::Iterator> entry(table->NewIterator(readOptions));
  for (entry->SeekToFirst(); entry->Valid(); entry->Next())
    entries[entry->key().ToString()] = entry->value().ToString();
  BundleHeaderProto header;
  if (!entry->status().ok() || !decode(entries[""], header) ||
      header.num_shards() <= 0)
    return reportDamage();
  if (header.endianness() != 0)
    return emitError(loc, "big-endian checkpoints are not supported");
  numShards = header.num_shards();
  return success();
}

FailureOr<Checkpoint> Checkpoint::open(Location loc, StringRef prefix) {
  Checkpoint checkpoint(loc, prefix);
  if (failed(checkpoint.readIndex()))
    return failure();
  return checkpoint;
}

InFlightDiagnostic Checkpoint::reportCorrupt(StringRef key) {
  return emitError(loc, "the checkpoint's tensor '") << key << "' is corrupt";
}

FailureOr<BundleEntryProto> Checkpoint::findEntry(StringRef indexKey,
                                                  StringRef key) {
  auto encoded = entries.find(indexKey);
  if (encoded == entries.end() || indexKey.empty())
    return emitError(loc, "the checkpoint lacks the tensor '") << key << "'";
  BundleEntryProto entry;
  if (!decode(encoded->second, entry))
    return reportCorrupt(key);
  return entry;
}

//===----------------------------------------------------------------------===//
// The data
//===----------------------------------------------------------------------===//

namespace {
class Crc32c {
public:
  void add(StringRef bytes) {
    // The library counts bytes in an int.
    constexpr size_t chunk = 1 << 30;
    for (; !bytes.empty(); bytes = bytes.substr(chunk))
      state = crc32_iscsi(const_cast<uint8_t *>(bytes.bytes_begin()),
                          std::min(bytes.size(), chunk), state);
  }

  /// The checksum as LevelDB and TensorFlow store it.
  uint32_t getMasked() const { return llvm::rotr(~state, 15) + 0xa282ead8; }

private:
  uint32_t state = ~0U;
};
} // namespace

FailureOr<Checkpoint::Data> Checkpoint::getData(const BundleEntryProto &entry,
                                                StringRef key) {
  if (entry.shard_id() < 0 || entry.shard_id() >= numShards)
    return reportCorrupt(key);
  std::shared_ptr<llvm::MemoryBuffer> &file = shards[entry.shard_id()];
  if (!file) {
    std::string path = llvm::formatv("{0}.data-{1:d5}-of-{2:d5}", prefix,
                                     entry.shard_id(), numShards);
    auto mapped = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
    if (!mapped)
      return emitError(loc, "cannot read the checkpoint's shard ")
             << path << ": " << mapped.getError().message();
    file = std::move(*mapped);
  }
  StringRef bytes = file->getBuffer().substr(entry.offset(), entry.size());
  if (int64_t(bytes.size()) != entry.size())
    return emitError(loc) << file->getBufferIdentifier()
                          << " is truncated: it lacks the tensor '" << key
                          << "'";
  return Data{bytes, file};
}

/// Strings are stored as their lengths, a checksum of those, and their bytes.
/// The entry's checksum takes each length as a fixed-size number.
static std::optional<SmallVector<StringRef>>
splitStrings(StringRef bytes, int64_t count, Crc32c &checksum) {
  llvm::DataExtractor data(bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0);
  llvm::DataExtractor::Cursor cursor(0);
  SmallVector<uint32_t> lengths;
  for (int64_t index = 0; index < count && cursor; ++index)
    lengths.push_back(data.getULEB128(cursor));
  checksum.add({reinterpret_cast<const char *>(lengths.data()),
                lengths.size_in_bytes()});
  checksum.add(bytes.substr(cursor.tell()));
  data.skip(cursor, sizeof(uint32_t));
  auto strings = llvm::map_to_vector(
      lengths, [&](uint32_t length) { return data.getBytes(cursor, length); });
  if (llvm::errorToBool(cursor.takeError()))
    return std::nullopt;
  return strings;
}

/// Keeps `bytes` of `file` mapped. Once they are let go, their pages no longer
/// count towards the memory of the process, though the file stays mapped.
static std::shared_ptr<const void>
holdPages(StringRef bytes, std::shared_ptr<llvm::MemoryBuffer> file) {
  if (file->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap ||
      bytes.size() < sluice::kMinBlobBytes)
    return file;
  auto release = [bytes, file](const void *) {
    uint64_t pageSize = llvm::sys::Process::getPageSizeEstimate();
    const char *start = bytes.data() - uintptr_t(bytes.data()) % pageSize;
    madvise(const_cast<char *>(start), bytes.end() - start, MADV_DONTNEED);
  };
  return {bytes.data(), release};
}

FailureOr<ElementsAttr> Checkpoint::readWhole(const BundleEntryProto &entry,
                                              StringRef key) {
  if (entry.dtype() == DT_VARIANT || entry.dtype() == DT_RESOURCE)
    return emitError(loc, "the checkpoint's '")
           << key << "' is no plain tensor";
  FailureOr<RankedTensorType> type =
      readStaticType(loc, entry.dtype(), entry.shape());
  if (failed(type))
    return failure();
  FailureOr<Data> data = getData(entry, key);
  if (failed(data))
    return failure();

  Crc32c checksum;
  std::optional<SmallVector<StringRef>> strings;
  if (entry.dtype() == DT_STRING) {
    strings = splitStrings(data->bytes, type->getNumElements(), checksum);
    if (!strings)
      return reportCorrupt(key);
  } else {
    checksum.add(data->bytes);
  }
  if (checksum.getMasked() != entry.crc32c())
    return reportCorrupt(key)
           << ": its checksum in " << data->file->getBufferIdentifier()
           << " is wrong";
  if (strings)
    return ElementsAttr(DenseElementsAttr::get(*type, *strings));
  StringRef name = key.take_front(key.find("/.ATTRIBUTES/"));
  return readContent(loc, *type, data->bytes,
                     holdPages(data->bytes, data->file), name);
}

FailureOr<ElementsAttr> Checkpoint::read(StringRef key, StringRef slice) {
  FailureOr<BundleEntryProto> entry = findEntry(key, key);
  if (failed(entry))
    return failure();
  if (slice.empty() && entry->slices().empty())
    return readWhole(*entry, key);
  return readSlices(*entry, key, slice);
}
