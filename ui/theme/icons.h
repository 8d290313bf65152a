#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

class QPainter;

namespace sightglass {

/// Each is the file of that name in resources/icons: CircleCheck is circle-check.svg.
namespace icons {
Q_NAMESPACE

enum class Icon {
    Activity,
    Archive,
    ArrowDown,
    ArrowUp,
    Bot,
    Brain,
    Check,
    ChevronDown,
    ChevronLeft,
    ChevronRight,
    ChevronUp,
    CircleCheck,
    CircleDashed,
    CircleStop,
    CircleX,
    Clock,
    Copy,
    CornerDownRight,
    Download,
    Ellipsis,
    File,
    Folder,
    GitCommit,
    Image,
    Info,
    ListChecks,
    Lock,
    Message,
    PanelLeft,
    PanelRight,
    Paperclip,
    Pause,
    Pencil,
    Play,
    Plug,
    Plus,
    Retry,
    Search,
    ShieldAlert,
    Sliders,
    Square,
    SquarePen,
    Terminal,
    Trash,
    TriangleAlert,
    Wrench,
    X,
};
Q_ENUM_NS(Icon)
} // namespace icons
using icons::Icon;

/// Paints the largest square that fits in the middle of `rect`, at the device's pixel ratio.
void paintIcon(QPainter &painter, const QRectF &rect, Icon icon, const QColor &color);
void paintIcon(QPainter &painter, const QRectF &rect, Icon icon, Color color = Color::Muted);

/// An icon that takes its colour from the theme whenever it is painted.
QIcon themedIcon(Icon icon, Color color = Color::Muted);

QIcon logoIcon();

} // namespace sightglass
