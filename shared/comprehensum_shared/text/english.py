"""English word lists."""

STOP_WORDS = frozenset(
    """
    a an the this that these those such some any each every either neither both all few many much more most
    other another own same several i me my mine myself we us our ours ourselves you your yours yourself
    yourselves he him his himself she her hers herself it its itself they them their theirs themselves who
    whom whose which what whatever whether am is are was were be been being have has had having do does did
    doing done can cannot could may might must shall should will would about above across after against along
    among around as at before behind below between beyond by down during for from in into of off on onto out
    over per since through to toward towards under until up upon via with within without and but or nor so yet
    if because although though while unless than then when where why how however thus therefore also too very
    just only even still again ever never here there now not no yes s t d m ll re ve n don doesn didn isn aren
    wasn weren hasn haven hadn wouldn couldn shouldn said say says oh ok okay uh um mm hmm huh yeah yep
    """.split()  # noqa: SIM905
)

NEGATIONS = frozenset({"not", "no", "never", "cannot", "t", "nor", "without"})
"""The tokenizer leaves "t" of "isn't"."""
