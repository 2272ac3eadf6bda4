#pragma once

#include "engine/model/model.hpp"

#include <QScrollArea>

class QVBoxLayout;

namespace takt::ui {

/// The models that come with Takt, the simplest first.
const std::vector<Model>& examples();

/// What an empty canvas shows: a hint, the examples and the recent files. It covers its parent, which still gets
/// drops and keys.
class StartScreen : public QScrollArea {
    Q_OBJECT

public:
    explicit StartScreen(QWidget* canvas);

    void set_recent_files(const QStringList& paths);

Q_SIGNALS:
    void example_chosen(const takt::Model& model);
    void file_chosen(const QString& path);

private:
    QWidget* recent_;
};

} // namespace takt::ui
