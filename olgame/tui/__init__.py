"""The app. It draws, and decides no rule. Only `app`, `screens` and `widgets` load Textual."""
