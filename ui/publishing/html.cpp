#include "ui/publishing/paper.hpp"

#include <QBuffer>
#include <QImage>
#include <QPainter>

namespace takt::ui::paper {
namespace {

QString html_style() {
    return QString(R"(
body { max-width: %1px; margin: 48px auto; padding: 0 20px; font: 14px/1.5 Inter, system-ui, sans-serif; color: %2; background: white; }
h1 { font-size: 28px; margin: 0; } h2 { font-size: 18px; margin: 36px 0 8px; } h3 { font-size: 14px; margin: 24px 0 6px; }
p { margin: 8px 0; } p, td { white-space: pre-wrap; overflow-wrap: anywhere; }
.lead { font-size: 16px; } .aside, small, th { color: %3; font-size: 12px; font-weight: normal; }
.headlines { display: flex; flex-wrap: wrap; justify-content: space-between; margin: 16px 0; }
.headlines div { box-sizing: border-box; width: 49%; margin-bottom: 12px; padding: 10px 16px; border: 1px solid %4; border-radius: 9px; }
.headlines b { font-size: 26px; font-weight: 600; } .headlines span { color: %3; } .headlines small { display: block; }
figure { margin: 20px 0; break-inside: avoid; } figcaption { font-weight: 600; } figcaption small { float: right; line-height: 21px; }
img { width: 100%; } table { width: 100%; border-collapse: collapse; font-size: 13px; margin: 10px 0; }
th, td { text-align: left; vertical-align: top; padding: 4px 12px 4px 0; } td { border-top: 1px solid %4; } .goes-on td { border: none; }
)")
        .arg(QString::number(text_width), color(Role::text).name(), color(Role::muted).name(),
             color(Role::border).name());
}

QString element(const QString& tag, const QString& text, const QString& attributes = {}) {
    return '<' + (tag + ' ' + attributes).trimmed() + '>' + text.toHtmlEscaped() + "</" + tag + '>';
}

QString ink_of(const QColor& ink) {
    return ink.isValid() ? "style='color: " + ink.name() + '\'' : "";
}

QString markup(const Heading& heading) {
    return element(heading.is_lesser ? "h3" : "h2", heading.text);
}

QString markup(const Paragraph& paragraph) {
    constexpr std::array classes{"", "class='lead'", "class='aside'"};
    return element("p", paragraph.text, classes[static_cast<std::size_t>(paragraph.tone)]);
}

QString markup(const std::vector<Headline>& headlines) {
    QString html = "<div class='headlines'>";
    for (const Headline& each : headlines)
        html += "<div>" + element("small", each.label) + element("b", each.value) + ' ' +
                element("span", each.interval) +
                element("small", each.detail, ink_of(each.is_doubtful ? color(Role::danger) : QColor())) + "</div>";
    return html + "</div>";
}

/// In pixels, which look the same whatever fonts the reader has.
QString markup(const Picture& picture) {
    constexpr int sharpness = 3;
    QImage image(QSize(text_width, picture.height) * sharpness, QImage::Format_RGB32);
    image.fill(color(Role::surface));
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(sharpness, sharpness);
    picture.paint(painter);
    painter.end();
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return "<figure><figcaption>" + picture.title.toHtmlEscaped() + element("small", picture.note) +
           "</figcaption><img alt=\"" + picture.title.toHtmlEscaped() + "\" src='data:image/png;base64," +
           bytes.data().toBase64() + "'></figure>";
}

QString markup(const Grid& grid) {
    QString html = "<table>\n<tr>";
    for (std::size_t n = 0; const QString& heading : grid.listing.header)
        html += element("th", heading,
                        grid.shares.empty() ? "" : QString("style='width: %1%'").arg(100 * grid.shares[n++]));
    for (const ResultTable::Line& line : grid.listing.lines) {
        html += line.front().text.isEmpty() ? "</tr>\n<tr class='goes-on'>" : "</tr>\n<tr>";
        for (qsizetype n = 0; n < grid.listing.header.size(); ++n)
            html += n < std::ssize(line) ? element("td", line[n].text, ink_of(line[n].color)) : "<td></td>";
    }
    return html + "</tr>\n</table>";
}

} // namespace

QByteArray html_of(const Paper& paper) {
    QString html = "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
                   "<meta name='viewport' content='width=device-width, initial-scale=1'>\n" +
                   element("title", paper.title) + "\n<style>" + html_style() + "</style>\n</head>\n<body>\n" +
                   element("h1", paper.title) + '\n' + element("p", paper.subtitle, "class='aside'") + '\n';
    for (const Part& part : paper.parts)
        html += std::visit([](const auto& each) { return markup(each); }, part) + '\n';
    return (html + "</body>\n</html>\n").toUtf8();
}

} // namespace takt::ui::paper
