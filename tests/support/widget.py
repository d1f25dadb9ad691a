"""Drives the widget in a browser as a customer would."""


def open_chat(page, address=None):
    """Go to a page that embeds the widget and click its launcher. Returns the chat's frame."""
    if address:
        page.goto(address)
    page.get_by_role("button", name="Chat with us").click()
    return page.frame_locator("iframe")


def message_box(chat):
    return chat.get_by_role("textbox", name="Message")


def say(chat, text):
    message_box(chat).fill(text)
    message_box(chat).press("Enter")
