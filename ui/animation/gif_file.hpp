#pragma once

#include "engine/io/files.hpp"

#include <QHash>
#include <QImage>

#include <exception>

struct st_gif;

namespace takt::ui {

/// An animated GIF that loops. Nothing replaces the file before `commit`. Everything throws OutputError.
class GifFile {
public:
    static constexpr int frames_a_second = 25;

    /// Its colours are those `wanted`, and then the commonest of the `sample`, whose size all frames have.
    GifFile(const QString& path, const QImage& sample, const QList<QRgb>& wanted);
    GifFile(const GifFile&) = delete;
    GifFile& operator=(const GifFile&) = delete;
    ~GifFile();

    void add(const QImage& frame);
    void commit();

private:
    void check(bool has_worked) const;

    QString path_;
    OutputFile file_;
    QList<QRgb> colors_;
    QHash<QRgb, std::uint8_t> nearest_;
    /// It cannot be thrown through the library.
    std::exception_ptr fault_;
    st_gif* gif_ = nullptr;
};

} // namespace takt::ui
