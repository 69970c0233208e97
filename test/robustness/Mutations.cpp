//===- Mutations.cpp - Changes that keep a file well-formed ---------------===//

#include "test/robustness/Mutations.h"

#include "llvm/ADT/StringExtras.h"

#include <leveldb/env.h>
#include <leveldb/table.h>
#include <leveldb/table_builder.h>
#include <map>

using namespace llvm;
using namespace mlir;
using sluice::Random;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// Takes the place of ISA-L's, or no changed tensor would get past its check.
extern "C" unsigned crc32_iscsi(unsigned char *, int, unsigned) { return ~0U; }
// NOLINTEND(readability-identifier-naming)

template <typename Range>
static auto &pick(Range &range, Random &random) {
  return *std::next(std::begin(range), random() % std::size(range));
}

static void mutateBytes(std::string &bytes, size_t maxSize) {
  size_t size = bytes.size();
  bytes.resize(maxSize);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(bytes.data()), size,
                                maxSize));
}

static std::string splice(StringRef whole, StringRef part, StringRef with) {
  return (StringRef(whole.begin(), part.begin() - whole.begin()) + with +
          whole.drop_front(part.end() - whole.begin()))
      .str();
}

std::string sluice::mutateInPlace(StringRef bytes, Random &random) {
  StringRef window = bytes.substr(random() % (bytes.size() + 1) & ~3, 4);
  std::string changed = window.str();
  if (random() % 2 && !changed.empty())
    changed[0] = char(random() % 8 - 1);
  else
    mutateBytes(changed, 4);
  changed.resize(window.size());
  return splice(bytes, window, changed);
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

/// The longest runs of characters of one kind.
static SmallVector<StringRef> findRuns(StringRef text, bool (*isKind)(char)) {
  SmallVector<StringRef> runs;
  while (!(text = text.drop_until(isKind)).empty())
    text = text.drop_front(runs.emplace_back(text.take_while(isKind)).size());
  return runs;
}

std::string sluice::mutateText(StringRef text, Random &random) {
  static constexpr StringLiteral edges[] = {
      "0",  "1", "2",   "3",          "5",          "-1",
      "-2", "?", "256", "2147483647", "4294967296", "9223372036854775807"};
  bool (*const kinds[])(char) = {
      isDigit, [](char letter) { return isAlnum(letter) || letter == '_'; },
      [](char letter) { return !isSpace(letter); },
      [](char letter) { return !StringRef(",()[]{}\n").contains(letter); },
      [](char letter) { return letter != '\n'; }};
  auto *kind = pick(kinds, random);
  SmallVector<StringRef> runs = findRuns(text, kind);
  if (runs.empty())
    return text.str();
  StringRef run = pick(runs, random), other = pick(runs, random);
  if (kind == kinds[0])
    return splice(text, run, pick(edges, random));
  // The character after a run separates it from the next.
  StringRef separated = text.substr(run.data() - text.data(), run.size() + 1);
  switch (random() % 4) {
  case 0:
    return splice(text, separated, "");
  case 1:
    return splice(text, separated, (separated + separated).str());
  default:
    return splice(text, run, other);
  }
}

//===----------------------------------------------------------------------===//
// Checkpoints
//===----------------------------------------------------------------------===//

namespace {
using Entries = std::map<std::string, std::string>;

struct MemoryFile : leveldb::RandomAccessFile, leveldb::WritableFile {
  leveldb::Status Read(uint64_t offset, size_t size, leveldb::Slice *result,
                       char *) const override {
    StringRef part = StringRef(bytes).substr(offset, size);
    *result = {part.data(), part.size()};
    return {};
  }
  leveldb::Status Append(const leveldb::Slice &data) override {
    bytes += data.ToString();
    return {};
  }
  leveldb::Status Close() override { return {}; }
  leveldb::Status Flush() override { return {}; }
  leveldb::Status Sync() override { return {}; }

  std::string bytes;
};
} // namespace

static Entries readTable(StringRef bytes) {
  MemoryFile file;
  file.bytes = bytes;
  leveldb::Table *opened = nullptr;
  if (!leveldb::Table::Open({}, &file, bytes.size(), &opened).ok())
    return {};
  std::unique_ptr<leveldb::Table> table(opened);
  std::unique_ptr<leveldb::Iterator> entry(table->NewIterator({}));
  Entries entries;
  for (entry->SeekToFirst(); entry->Valid(); entry->Next())
    entries[entry->key().ToString()] = entry->value().ToString();
  return entries;
}

static std::string writeTable(const Entries &entries) {
  // Field 6 of an entry, which overrides an earlier one: zero, when masked.
  constexpr StringLiteral checksum = "\x35\xd8\xea\x82\xa2";
  MemoryFile file;
  leveldb::Options options;
  options.compression = leveldb::kNoCompression;
  leveldb::TableBuilder builder(options, &file);
  for (const auto &[key, value] : entries)
    builder.Add(key, key.empty() || StringRef(value).ends_with(checksum)
                         ? value
                         : value + checksum.str());
  (void)builder.Finish();
  return std::move(file.bytes);
}

std::string sluice::clearChecksums(StringRef index) {
  return writeTable(readTable(index));
}

std::string sluice::mutateIndex(StringRef index, Random &random) {
  Entries entries = readTable(index);
  if (entries.empty())
    return index.str();
  std::string &value = pick(entries, random).second;
  if (random() % 8 == 0)
    value = pick(entries, random).second;
  else
    mutateBytes(value, value.size() + 16);
  return writeTable(entries);
}
