#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>

class QLabel;
class QLineEdit;
class QListWidget;

namespace takt::ui {

/// A short list that floats over its parent and narrows as the user types.
class Picker : public QFrame {
public:
    struct Item {
        QIcon icon;
        QString text;
        /// Further words by which it is found.
        QString help;
        std::function<void()> choose;
    };

    explicit Picker(QWidget* parent);

    void open(QPoint at, const QString& heading, std::vector<Item> items, int wanted_width = 230);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void narrow();
    void choose();

    QLabel* heading_;
    QLineEdit* search_;
    QListWidget* list_;
    std::vector<Item> items_;
};

/// How well an item answers what was typed: 0 is best, and `no_match` means not at all.
int match_rank(const QString& typed, const QString& text, const QString& help);
inline constexpr int no_match = 3;

} // namespace takt::ui
