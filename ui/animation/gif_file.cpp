#include "ui/animation/gif_file.hpp"

#include <cgif.h>

#include <algorithm>
#include <span>
#include <utility>

namespace takt::ui {
namespace {

/// One more stands for a pixel that has not changed.
constexpr qsizetype most_colors = 255;

int color_distance(QRgb one, QRgb other) {
    return std::abs(qRed(one) - qRed(other)) + std::abs(qGreen(one) - qGreen(other)) +
           std::abs(qBlue(one) - qBlue(other));
}

std::span<const QRgb> pixels_of(const QImage& image) {
    return {reinterpret_cast<const QRgb*>(image.constBits()),
            static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb)};
}

/// Qt's own choice is an even cube of colours, in which pale tints all become white.
QList<QRgb> palette_for(const QImage& sample, const QList<QRgb>& wanted) {
    QHash<QRgb, int> counts;
    for (const QRgb pixel : pixels_of(sample))
        ++counts[pixel];
    QList<QRgb> common = counts.keys();
    std::ranges::sort(common, std::greater(), [&](QRgb each) { return std::pair(counts.value(each), each); });
    for (int apart = 2;; apart += apart / 2) {
        QList<QRgb> colors = wanted.first(std::min(wanted.size(), most_colors / 2));
        for (qsizetype n = 0; n < common.size() && colors.size() <= most_colors; ++n)
            if (std::ranges::none_of(colors, [&](QRgb chosen) { return color_distance(chosen, common[n]) < apart; }))
                colors << common[n];
        if (colors.size() <= most_colors)
            return colors;
    }
}

} // namespace

GifFile::GifFile(const QString& path, const QImage& sample, const QList<QRgb>& wanted)
    : path_(path), file_(path.toStdString()), colors_(palette_for(sample, wanted)) {
    std::vector<std::uint8_t> palette;
    for (const QRgb each : std::as_const(colors_))
        for (const int part : {qRed(each), qGreen(each), qBlue(each)})
            palette.push_back(static_cast<std::uint8_t>(part));
    const auto write = [](void* context, const std::uint8_t* bytes, std::size_t count) {
        auto& self = *static_cast<GifFile*>(context);
        try {
            self.file_.write({reinterpret_cast<const char*>(bytes), count});
            return 0;
        } catch (const OutputError&) {
            self.fault_ = std::current_exception();
            return -1;
        }
    };
    CGIF_Config config{.pGlobalPalette = palette.data(),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = static_cast<std::uint16_t>(sample.width()),
                       .height = static_cast<std::uint16_t>(sample.height()),
                       .numGlobalPaletteEntries = static_cast<std::uint16_t>(colors_.size()),
                       .pWriteFn = write,
                       .pContext = this};
    gif_ = cgif_newgif(&config);
    check(gif_ != nullptr);
}

GifFile::~GifFile() {
    if (gif_)
        cgif_close(gif_);
}

void GifFile::check(bool has_worked) const {
    if (fault_)
        std::rethrow_exception(fault_);
    if (!has_worked)
        throw OutputError(path_.toStdString() + ": the animation could not be written.");
}

void GifFile::add(const QImage& frame) {
    const std::span<const QRgb> pixels = pixels_of(frame);
    std::vector<std::uint8_t> indices(pixels.size());
    for (std::size_t n = 0; n < pixels.size(); ++n) {
        if (n > 0 && pixels[n] == pixels[n - 1]) {
            indices[n] = indices[n - 1];
            continue;
        }
        auto known = nearest_.constFind(pixels[n]);
        if (known == nearest_.constEnd()) {
            const auto best =
                std::ranges::min_element(colors_, {}, [&](QRgb each) { return color_distance(each, pixels[n]); });
            known = nearest_.insert(pixels[n], static_cast<std::uint8_t>(best - colors_.begin()));
        }
        indices[n] = *known;
    }
    CGIF_FrameConfig config{.pImageData = indices.data(),
                            .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                            .delay = 100 / frames_a_second};
    check(cgif_addframe(gif_, &config) == CGIF_OK);
}

void GifFile::commit() {
    check(cgif_close(std::exchange(gif_, nullptr)) == CGIF_OK);
    file_.commit();
}

} // namespace takt::ui
