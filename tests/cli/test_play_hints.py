def test_play_warns_of_a_rare_word_and_offers_a_familiar_finish(cli, write):
    words = write("abc;90\ncde;20\ncad;80\ndae;50\n")
    typed = "abc\n?\n/familiar\n?\n/familiar\n?\n"
    shown = cli("play", "a-b-c-d-e", "--words", words, input=typed).stdout
    expected = ["rare word", "type /familiar", "2 more familiar words", "C - D(3), D", "C - E(3)"]
    positions = [shown.index(text) for text in expected]
    assert positions == sorted(positions)


def test_the_help_of_play_names_every_command(cli):
    shown = cli("play", "vyq-fig-ote-xlu", input="/help\n").stdout.partition("or one of:")[2]
    assert all(command in shown for command in ("/familiar", "/restart", "/quit"))
