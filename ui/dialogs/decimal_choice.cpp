#include "ui/dialogs/decimal_choice.hpp"

#include <QActionGroup>
#include <QLocale>
#include <QMenu>
#include <QSettings>

namespace takt::ui {
namespace {

/// "point", "comma", or empty for the locale's.
QString chosen_decimal() {
    return QSettings("takt", "takt").value("decimal").toString();
}

bool locale_has_comma() {
    return QLocale::system().decimalPoint() == ",";
}

} // namespace

Decimal export_decimal() {
    const QString chosen = chosen_decimal();
    return (chosen.isEmpty() ? locale_has_comma() : chosen == "comma") ? Decimal::comma : Decimal::point;
}

void add_decimal_choice(QMenu& menu) {
    QMenu* choices = menu.addMenu("N&umbers in CSV and copied tables");
    auto* group = new QActionGroup(choices);
    const auto add = [&](const QString& value, const QString& text) {
        QAction* action =
            choices->addAction(text, choices, [value] { QSettings("takt", "takt").setValue("decimal", value); });
        action->setCheckable(true);
        action->setData(value);
        group->addAction(action);
        // Another window may have changed it.
        QObject::connect(choices, &QMenu::aboutToShow, action, [=] { action->setChecked(chosen_decimal() == value); });
    };
    choices->setObjectName("decimal choice");
    add("", QString("As on this &computer: %1").arg(locale_has_comma() ? "1,5" : "1.5"));
    add("point", "Decimal &point: 1.5");
    add("comma", "Decimal co&mma: 1,5");
}

} // namespace takt::ui
