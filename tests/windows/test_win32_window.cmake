# It reads the screen and moves the mouse.
set(serial true)
