# copy_checkout FOLDER: the files that git does not ignore, as they are now.
copy_checkout() {
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -c -C "$checkout" --null --files-from=- --ignore-failed-read | tar -x -C "$1"
}
