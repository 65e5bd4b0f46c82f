"""Never clears the text of the line, so each printed row repeats the rows before it."""

def print_board(board):
    text = ""
    for i, row in enumerate(board):
        text += f"{row[0]}|{row[1]}|{row[2]}"
        print(text)  # the slip
        if i < 2:
            print("-" * 5)
