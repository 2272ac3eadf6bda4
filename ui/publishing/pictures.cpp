#include "ui/publishing/pictures.hpp"

#include "engine/model/kinds.hpp"
#include "ui/canvas/painting.hpp"
#include "ui/charts/plot.hpp"
#include "ui/floor/floor_sheet.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

#include <QPainter>

namespace takt::ui {
namespace {

paper::Picture diagram_legend(const Model& model, const Annotations& annotations) {
    constexpr int pitch = 20;
    std::vector<BlockKind> used;
    for (const Kind& kind : kinds())
        if (std::ranges::count(model.blocks, kind.id, &Block::kind) > 0)
            used.push_back(kind.id);
    std::vector<TimeShare> shares;
    std::ranges::copy_if(time_shares, std::back_inserter(shares), [&](const TimeShare& share) {
        return &share == &time_shares.back() || std::ranges::any_of(annotations, [&](const Annotation& annotation) {
            return std::ranges::contains(annotation.bar, share.color, &Annotation::Share::color);
        });
    });
    constexpr std::size_t in_a_line = 3;
    const int share_lines = static_cast<int>((shares.size() + in_a_line - 1) / in_a_line);
    const bool has_bars = std::ranges::any_of(used, has_servers);
    return {{}, {}, pitch * (static_cast<int>(used.size()) + (has_bars ? share_lines : 0)), [=](QPainter& painter) {
                QFont style = font(TextStyle::small);
                style.setPixelSize(11);
                painter.setFont(style);
                const auto write = [&](double x, const QString& text, Role ink) {
                    painter.setPen(color(ink));
                    painter.drawText(QRectF(x, 0, paper::text_width, pitch), Qt::AlignVCenter, text);
                };
                for (const BlockKind kind : used) {
                    paint_kind_icon(painter, {0, 2, 16, 16}, kind);
                    write(24, qt(describe(kind).label), Role::text);
                    write(150, qt(describe(kind).help), Role::muted);
                    painter.translate(0, pitch);
                }
                if (!has_bars)
                    return;
                write(24, "A station's bar", Role::text);
                for (std::size_t n = 0; n < shares.size(); ++n) {
                    const double x = 150 + 160.0 * static_cast<double>(n % in_a_line);
                    painter.translate(0, n > 0 && n % in_a_line == 0 ? pitch : 0);
                    painter.fillRect(QRectF(x, 7, 14, 6), color(shares[n].color));
                    write(x + 19, shares[n].name, Role::muted);
                }
            }};
}

} // namespace

paper::Picture picture_of(const TitledChart& chart) {
    const auto rows = static_cast<int>(chart.content.y.categories.size());
    const int height =
        rows == 0 ? 190 : std::min(900, rows * (rows > 12 ? 20 : 25) + (chart.content.keys.empty() ? 32 : 52));
    return {chart.title, chart.note, height, [content = chart.content, height](QPainter& painter) {
                // A plot has a margin of its own, which is not to indent it.
                constexpr int margin = 12;
                Plot plot;
                plot.resize(paper::text_width + margin, height);
                plot.set(content);
                painter.translate(-margin, 0);
                plot.paint(painter);
            }};
}

paper::Picture diagram_picture(const Model& model, const Annotations& annotations) {
    const paper::Picture legend = diagram_legend(model, annotations);
    const double tallest = 900 - legend.height;
    const auto diagram = std::make_shared<const Diagram>(model);
    const QRectF area = diagram->bounds().adjusted(-30, -40, 30, 30);
    const double scale = std::min({paper::text_width / area.width(), tallest / area.height(), 0.9});
    const int height = qRound(scale * area.height());
    return {{}, {}, height + 8 + legend.height, [=](QPainter& painter) {
                painter.save();
                painter.translate(0, height + 8);
                legend.paint(painter);
                painter.restore();
                painter.setPen(Qt::NoPen);
                painter.setBrush(color(Role::canvas));
                painter.drawRoundedRect(QRectF(0, 0, paper::text_width, height), 9, 9);
                painter.translate(paper::text_width / 2.0, height / 2.0);
                painter.scale(scale, scale);
                painter.translate(-area.center());
                // Print is sharper than a screen, and so keeps the detail of a nearer view.
                paint_diagram(painter, *diagram, {.annotations = annotations}, area, std::max(1.4 * scale, 0.2));
            }};
}

paper::Picture floor_picture(const Model& model, const Annotations& annotations, const LegCounts& traffic) {
    // Print is sharper than a screen, so its texts can be smaller.
    constexpr double shrink = 0.75;
    FloorMarks marks;
    marks.annotations = annotations;
    marks.traffic = traffic;
    const auto sheet = std::make_shared<const FloorSheet>(model, marks, QSizeF(paper::text_width, 800) / shrink);
    return {{}, {}, qRound(shrink * sheet->size().height()), [sheet](QPainter& painter) {
                painter.scale(shrink, shrink);
                painter.setClipRect(QRectF({}, sheet->size()));
                sheet->paint(painter);
            }};
}

} // namespace takt::ui
