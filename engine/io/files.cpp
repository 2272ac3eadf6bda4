#include "engine/io/files.hpp"

#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utility>

namespace takt {
namespace {

constexpr std::size_t transfer_bytes = 1 << 16;

/// Where a chain of symbolic links ends, even if nothing is there yet.
std::filesystem::path link_target(std::filesystem::path path) {
    constexpr int longest_chain = 40;
    for (int n = 0; n < longest_chain; ++n) {
        std::error_code no_link;
        const auto next = std::filesystem::read_symlink(path, no_link);
        if (no_link)
            break;
        path = path.parent_path() / next;
    }
    return path;
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// Each step may be refused, to a user or by a file system, which is no reason to refuse the save.
void copy_access(const std::filesystem::path& from, const struct stat& status, int to) {
    if (::fchown(to, status.st_uid, status.st_gid) != 0)
        std::ignore = ::fchown(to, static_cast<uid_t>(-1), status.st_gid);
    ::fchmod(to, status.st_mode & 07777);
    constexpr const char* access_list = "system.posix_acl_access";
    std::array<char, transfer_bytes> entries;
    if (const ssize_t size = ::getxattr(from.c_str(), access_list, entries.data(), entries.size()); size > 0)
        ::fsetxattr(to, access_list, entries.data(), size, 0);
}

/// A new name outlasts a power cut only once its folder is on the disk. Not every folder can be read or synced.
void sync_folder(const std::filesystem::path& folder) {
    if (const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

[[noreturn]] void refuse_reading(std::string_view name, const std::string& cause) {
    throw InputError(fmt::format("cannot read {}: {}", name, cause));
}

std::string read_stream(std::FILE* stream, std::string_view name, std::size_t most_bytes) {
    std::string text;
    std::array<char, transfer_bytes> piece;
    while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), stream)) {
        if (text.size() + count > most_bytes)
            refuse_reading(name, fmt::format("it is larger than the limit of {} MB", most_bytes >> 20));
        text.append(piece.data(), count);
    }
    if (std::ferror(stream))
        refuse_reading(name, std::generic_category().message(errno));
    return text;
}

} // namespace

std::string path_of_descriptor(int descriptor) {
    return fmt::format("/proc/self/fd/{}", descriptor);
}

OutputFile::OutputFile(std::filesystem::path path) : shown_(std::move(path)), target_(link_target(shown_)) {
    struct stat old{};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    if (!replaces && errno != ENOENT)
        fail(errno);
    if (replaces && !S_ISREG(old.st_mode))
        throw OutputError(fmt::format("cannot write {}: it is not an ordinary file", shown_.string()));
    if (replaces && ::access(target_.c_str(), W_OK) != 0)
        fail(errno);

    // A file without a name vanishes with the process, however that ends. Network file systems have no such files.
    const mode_t mode = replaces ? 0600 : 0666;
    descriptor_ = ::open(folder_of(target_).c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    if (descriptor_ < 0)
        name_temporary([&](const char* name) {
            descriptor_ = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
            return descriptor_ >= 0;
        });
    if (replaces)
        copy_access(target_, old, descriptor_);
}

void OutputFile::name_temporary(const std::function<bool(const char*)>& create) {
    for (int attempt = 0; temporary_.empty(); ++attempt) {
        const auto name = target_.parent_path() / fmt::format(".takt-{}-{}.tmp", ::getpid(), attempt);
        if (create(name.c_str()))
            temporary_ = name;
        else if (errno != EEXIST)
            fail(errno);
    }
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0)
        ::close(descriptor_);
    if (!temporary_.empty())
        ::unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= transfer_bytes)
        flush();
}

void OutputFile::flush() {
    for (std::string_view rest = buffer_; !rest.empty();) {
        const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
        if (written >= 0)
            rest.remove_prefix(written);
        else if (errno != EINTR)
            fail(errno);
    }
    buffer_.clear();
}

void OutputFile::finish() {
    flush();
    if (::fsync(descriptor_) != 0)
        fail(errno);
}

void OutputFile::commit() {
    finish();
    if (temporary_.empty())
        name_temporary([&](const char* name) {
            return ::linkat(AT_FDCWD, path_of_descriptor(descriptor_).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
        });
    if (::close(std::exchange(descriptor_, -1)) != 0 || ::rename(temporary_.c_str(), target_.c_str()) != 0)
        fail(errno);
    temporary_.clear();
    sync_folder(folder_of(target_));
}

void OutputFile::fail(int error) const {
    throw OutputError(fmt::format("cannot write {}: {}", shown_.string(), std::generic_category().message(error)));
}

void write_file(const std::filesystem::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file)
        refuse_reading(path.string(), std::generic_category().message(errno));
    return read_stream(file.get(), path.string(), most_bytes);
}

std::string read_standard_input(std::size_t most_bytes) {
    return read_stream(stdin, "standard input", most_bytes);
}

} // namespace takt
