"""The tag that links a page to the theme's style sheet."""

from django import template
from django.utils.html import format_html

from ohno_service.web import app

register = template.Library()


@register.simple_tag
def theme_css() -> str:
    """Return a link to theme.css, or nothing if there is none. Put it after the page's other style sheets."""
    if app.THEME_CSS not in app.release().files:
        return ""
    return format_html('<link rel="stylesheet" href="{}/{}">', app.release().root, app.THEME_CSS)
