#include "engine/io/files.hpp"

#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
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

} // namespace

OutputFile::OutputFile(std::filesystem::path path) : shown_(std::move(path)), target_(link_target(shown_)) {
    struct stat old{};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    if (!replaces && errno != ENOENT)
        fail(errno);
    if (replaces && !S_ISREG(old.st_mode))
        throw OutputError(fmt::format("cannot write {}: it is not an ordinary file", shown_.string()));
    if (replaces && ::access(target_.c_str(), W_OK) != 0)
        fail(errno);

    for (int attempt = 0; descriptor_ < 0; ++attempt) {
        temporary_ = target_.parent_path() / fmt::format(".takt-{}-{}.tmp", ::getpid(), attempt);
        descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
        if (descriptor_ < 0 && errno != EEXIST)
            fail(errno);
    }
    // File systems without permissions refuse this, which is no reason to refuse the save.
    if (replaces)
        ::fchmod(descriptor_, old.st_mode & 07777);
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
    if (descriptor_ < 0)
        return;
    flush();
    if (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0)
        fail(errno);
}

void OutputFile::commit() {
    finish();
    if (::rename(temporary_.c_str(), target_.c_str()) != 0)
        fail(errno);
    temporary_.clear();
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
    const auto refusal = [&](const std::string& cause) {
        return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file)
        throw refusal(std::generic_category().message(errno));
    std::string text;
    std::array<char, transfer_bytes> piece;
    while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get())) {
        if (text.size() + count > most_bytes)
            throw refusal(fmt::format("it is larger than the limit of {} MB", most_bytes >> 20));
        text.append(piece.data(), count);
    }
    if (std::ferror(file.get()))
        throw refusal(std::generic_category().message(errno));
    return text;
}

} // namespace takt
