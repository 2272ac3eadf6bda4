#pragma once

#include "ui/floor/floor_view.hpp"

namespace takt::ui {

class NoticeBar;

/// Gives the floor its picture and that its scale, and asks for a picture that has moved.
class PictureTools : public QObject {
public:
    PictureTools(FloorView& view, NoticeBar& notices);

    void ask_for_picture();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void take(const QString& path);
    void ask_for_scale(double measured);
    void tell_of_fault();

    FloorView& view_;
    NoticeBar& notices_;
    QString told_;
    /// The floor when the picture came. While that is all there is, nothing has been drawn to fit the picture.
    Places places_before_;
};

} // namespace takt::ui
