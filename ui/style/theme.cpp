#include "ui/style/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QPalette>

#include <array>
#include <cmath>

namespace takt::ui {
namespace {

struct Shade {
    const char* name;
    QRgb light;
    QRgb dark;

    QColor current() const { return Theme::instance().is_dark() ? dark : light; }
};

/// In the order of Role.
constexpr std::array<Shade, 16> role_shades{{{"surface", 0xffffff, 0x20252e},
                                             {"canvas", 0xf4f6f9, 0x161a21},
                                             {"lane", 0xf1f3f7, 0x2a303b},
                                             {"border", 0xdfe3ea, 0x363d4a},
                                             {"line", 0x97a1b4, 0x6f7a8e},
                                             {"text", 0x1d2433, 0xe6e9ef},
                                             {"muted", 0x667085, 0x9aa4b5},
                                             {"accent", 0x2d6cec, 0x5b8ff9},
                                             {"on_accent", 0xffffff, 0x10141b},
                                             {"good", 0x189e68, 0x3cc48c},
                                             {"warning", 0xdd8207, 0xf2a93b},
                                             {"danger", 0xd8434b, 0xf2727a},
                                             {"blocked", 0x8254d6, 0xa888f0},
                                             {"halted", 0x0e97a7, 0x35bccb},
                                             {"handling", 0x74ad2e, 0xa3d463},
                                             {"planned", 0x96633a, 0xc79469}}};

constexpr std::array<Shade, 10> series_shades{{{"blue", 0x2d6cec, 0x5b8ff9},
                                               {"violet", 0x8254d6, 0xa888f0},
                                               {"orange", 0xe8890c, 0xf2a93b},
                                               {"teal", 0x0e97a7, 0x35bccb},
                                               {"pink", 0xd6479a, 0xee7dbd},
                                               {"green", 0x189e68, 0x3cc48c},
                                               {"brown", 0x96633a, 0xc79469},
                                               {"slate", 0x53627c, 0xa5b2c8},
                                               {"olive", 0x8a9a12, 0xb8c94a},
                                               {"red", 0xd8434b, 0xf2727a}}};

QColor blend(const QColor& from, const QColor& to, float share) {
    const auto mix = [share](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

/// Every role is set, since a partly set palette leaves some text black in the dark theme.
QPalette whole_palette() {
    QPalette palette(color(Role::surface), color(Role::surface));
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, const QColor& shade) {
        for (const auto role : roles)
            palette.setColor(role, shade);
    };
    set({QPalette::Base, QPalette::Light, QPalette::ToolTipBase}, color(Role::surface));
    set({QPalette::AlternateBase, QPalette::Midlight}, color(Role::lane));
    set({QPalette::Mid, QPalette::Dark, QPalette::Shadow}, color(Role::border));
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}, color(Role::text));
    set({QPalette::PlaceholderText}, color(Role::line));
    set({QPalette::Highlight, QPalette::Link, QPalette::LinkVisited}, color(Role::accent));
    set({QPalette::HighlightedText, QPalette::BrightText}, color(Role::on_accent));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, color(Role::line));
    return palette;
}

QString style_sheet() {
    QFile file(":/ui/style/takt.qss");
    file.open(QFile::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    for (const Shade& shade : role_shades) {
        sheet.replace(QString("$wash(%1)").arg(shade.name), wash(shade.current()).name());
        sheet.replace(QString("$(%1)").arg(shade.name), shade.current().name());
    }
    return sheet;
}

} // namespace

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

void Theme::apply(bool dark) {
    const bool first = qApp->styleSheet().isEmpty();
    if (!first && dark == dark_)
        return;
    dark_ = dark;
    if (first) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(font(TextStyle::body));
    }
    QApplication::setPalette(whole_palette());
    qApp->setStyleSheet(style_sheet());
    Q_EMIT changed();
}

QColor color(Role role) {
    return role_shades[static_cast<std::size_t>(role)].current();
}

QColor series_color(int index) {
    return series_shades[static_cast<std::size_t>(index) % series_shades.size()].current();
}

QColor kind_color(BlockKind kind) {
    switch (kind) {
    case BlockKind::generator: return color(Role::good);
    case BlockKind::queue: return series_color(0);
    case BlockKind::facility:
    case BlockKind::machine_group: return series_color(1);
    case BlockKind::conveyor:
    case BlockKind::transport:
    case BlockKind::delay: return series_color(3);
    case BlockKind::stock:
    case BlockKind::take:
    case BlockKind::put: return series_color(4);
    case BlockKind::component: return color(Role::accent);
    case BlockKind::input:
    case BlockKind::output:
    case BlockKind::sink: return color(Role::muted);
    default: return series_color(2);
    }
}

QColor wash(const QColor& shade, float coats) {
    return blend(color(Role::surface), shade, 1 - std::pow(Theme::instance().is_dark() ? 0.8F : 0.88F, coats));
}

QFont font(TextStyle style) {
    constexpr std::array pixels{13, 12, 13, 11, 16};
    QFont result("Inter");
    result.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    // Unhinted text keeps its proportions at every zoom.
    result.setHintingPreference(QFont::PreferNoHinting);
    result.setPixelSize(pixels[static_cast<std::size_t>(style)]);
    result.setWeight(style == TextStyle::body || style == TextStyle::small ? QFont::Normal : QFont::DemiBold);
    return result;
}

} // namespace takt::ui
