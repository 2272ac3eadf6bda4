#include "ui/publishing/paper.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>

#include <numeric>

namespace takt::ui::paper {
namespace {

/// On A4.
constexpr QPointF text_corner(57, 60);
constexpr double text_height = 985;
constexpr double cell_line = 16;
constexpr double cell_gap = 12;
constexpr double caption_height = 22;

QFont font_of(int pixels, TextStyle style = TextStyle::body) {
    QFont made = font(style);
    made.setPixelSize(pixels);
    return with_plain_signs(made);
}

QStringList wrapped(QString text, const QFont& style, double width) {
    QTextLayout layout(text.replace('\n', QChar::LineSeparator), style);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

std::vector<double> column_widths(const Grid& grid, const QFont& style) {
    std::vector<double> widths = grid.shares;
    const QFontMetricsF metrics(style);
    for (qsizetype n = 0; grid.shares.empty() && n < grid.listing.header.size(); ++n) {
        double widest = metrics.horizontalAdvance(grid.listing.header[n]);
        for (const ResultTable::Line& line : grid.listing.lines)
            widest = std::max(widest, n < std::ssize(line) ? metrics.horizontalAdvance(line[n].text) : 0);
        widths.push_back(std::min(widest, text_width / 3.0) + 2 * cell_gap);
    }
    const double total = std::accumulate(widths.begin(), widths.end(), 0.0);
    for (double& width : widths)
        width *= text_width / total;
    return widths;
}

/// Sets the parts one below the other, and turns the pages.
class Typesetter {
public:
    Typesetter(QPdfWriter& pdf, const Paper& paper) : pdf_(pdf), painter_(&pdf), title_(paper.title) {
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.translate(text_corner);
        write(paper.title, font_of(28, TextStyle::title), Role::text);
        write(paper.subtitle, font_of(12), Role::muted);
        for (const Part& part : paper.parts)
            std::visit([this](const auto& each) { set(each); }, part);
        write_foot();
    }

private:
    /// A heading waits for what it heads, so that it never ends a page.
    void set(const Heading& heading) { headings_.push_back(heading); }

    void set(const Paragraph& paragraph) {
        const bool is_aside = paragraph.tone == Paragraph::Tone::aside;
        // An aside under a heading introduces a table, and stays with its first rows.
        make_room(is_aside && !headings_.empty() ? 280 : 60);
        write(paragraph.text,
              font_of(is_aside                                  ? 11
                      : paragraph.tone == Paragraph::Tone::lead ? 15
                                                                : 13),
              is_aside ? Role::muted : Role::text);
        y_ += 7;
    }

    void set(const std::vector<Headline>& headlines) {
        constexpr double width = (text_width - cell_gap) / 2;
        y_ += 4;
        for (std::size_t n = 0; n < headlines.size(); n += 2) {
            make_room(headline_height);
            for (std::size_t k = n; k < std::min(n + 2, headlines.size()); ++k)
                paint_headline(painter_, {(k - n) * (width + cell_gap), y_, width, headline_height}, headlines[k]);
            y_ += headline_height + cell_gap;
        }
    }

    void set(const Picture& picture) {
        const double caption = picture.title.isEmpty() ? 0 : caption_height;
        y_ += caption / 3;
        make_room(caption + picture.height);
        const double note = QFontMetricsF(font_of(11)).horizontalAdvance(picture.note.left(70)) + 1;
        write_line({0, y_, text_width - note - cell_gap, caption}, picture.title, font_of(13, TextStyle::strong),
                   color(Role::text));
        write_line({text_width - note, y_, note, caption}, picture.note, font_of(11), color(Role::muted));
        painter_.save();
        painter_.translate(0, y_ + caption);
        painter_.setClipRect(QRectF(0, 0, text_width, picture.height));
        picture.paint(painter_);
        painter_.restore();
        y_ += caption + picture.height + 8;
    }

    void set(const Grid& grid) {
        const QFont style = font_of(11);
        const std::vector<double> widths = column_widths(grid, style);
        ResultTable::Line header;
        for (const QString& heading : grid.listing.header)
            header.emplace_back(heading, no_figure, color(Role::muted));
        make_room(24.0 * std::min<double>(grid.listing.lines.size(), 6) + 3 * cell_line);
        set_row(header, widths, style);
        for (const ResultTable::Line& line : grid.listing.lines) {
            if (make_room(3 * cell_line))
                set_row(header, widths, style);
            if (!line.front().text.isEmpty()) {
                painter_.fillRect(QRectF(0, y_, text_width, 0.6), color(Role::border));
                y_ += 4;
            }
            set_row(line, widths, style);
        }
        y_ += 10;
    }

    void set_row(const ResultTable::Line& line, const std::vector<double>& widths, const QFont& style) {
        std::vector<QStringList> cells;
        cells.reserve(line.size());
        for (const ResultTable::Cell& cell : line)
            cells.push_back(wrapped(cell.text, style, widths[cells.size()] - cell_gap));
        for (qsizetype row = 0, rows = std::ranges::max(cells, {}, &QStringList::size).size(); row < rows; ++row) {
            make_room(cell_line);
            double x = 0;
            for (std::size_t n = 0; n < cells.size(); x += widths[n++])
                write_line({x, y_, widths[n], cell_line}, cells[n].value(row), style,
                           line[n].color.isValid() ? line[n].color : color(Role::text));
            y_ += cell_line;
        }
        y_ += 3;
    }

    /// Sets the headings that wait, on a page that has this much room after them. True if it is a new page.
    bool make_room(double height) {
        const std::vector<Heading> headings = std::exchange(headings_, {});
        const bool turns = y_ > 0 && y_ + 46.0 * headings.size() + height > text_height;
        if (turns) {
            write_foot();
            pdf_.newPage();
            ++page_;
            y_ = 0;
        }
        for (const auto& [text, is_lesser] : headings) {
            y_ += y_ == 0 ? 0 : is_lesser ? 8 : 16;
            write(text, font_of(is_lesser ? 13 : 18, TextStyle::title), Role::text);
            y_ += 4;
        }
        return turns;
    }

    void write(const QString& text, const QFont& style, Role ink) {
        const double pitch = std::round(1.45 * style.pixelSize());
        for (const QString& line : wrapped(text, style, text_width)) {
            make_room(pitch);
            write_line({0, y_, text_width + cell_gap, pitch}, line, style, color(ink));
            y_ += pitch;
        }
    }

    void write_line(const QRectF& area, const QString& text, const QFont& style, const QColor& ink,
                    int align = Qt::AlignLeft) {
        painter_.setFont(style);
        painter_.setPen(ink);
        painter_.drawText(area, align | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                          QFontMetricsF(style).elidedText(text, Qt::ElideRight, area.width()));
    }

    void write_foot() {
        const QRectF foot(0, text_height + 22, text_width, cell_line);
        write_line(foot.adjusted(0, 0, -60, 0), title_, font_of(10), color(Role::muted));
        write_line(foot, QString::number(page_), font_of(10), color(Role::muted), Qt::AlignRight);
    }

    QPdfWriter& pdf_;
    QPainter painter_;
    QString title_;
    std::vector<Heading> headings_;
    double y_ = 0;
    int page_ = 1;
};

} // namespace

QByteArray pdf_of(const Paper& paper) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setTitle(paper.title);
    pdf.setCreator("Takt " TAKT_VERSION);
    pdf.setPageSize(QPageSize(QPageSize::A4));
    pdf.setPageMargins({});
    pdf.setResolution(96);
    {
        // The file is whole once the typesetter has gone.
        const Typesetter typesetter{pdf, paper};
    }
    return bytes.data();
}

} // namespace takt::ui::paper
