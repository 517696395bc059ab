"""The model, the embedder and their scheduler: what every assistant in the process shares."""

from collections.abc import Callable
from threading import Lock, Thread

from longthread.assistant.caches import Caches
from longthread.assistant.events import Event, Notice, Work, Working
from longthread.assistant.scheduler import Scheduler
from longthread.assistant.settings import Settings
from longthread.context.items import Progress
from longthread.errors import ModelError
from longthread.inference.catalogue import STARTER, embedder_folder, model_path
from longthread.inference.embedder import SentenceEmbedder
from longthread.inference.llama import LlamaModel
from longthread.inference.model import Embedder, Model

OpenModel = Callable[[Settings, Progress], Model]
OpenEmbedder = Callable[[Settings], Embedder | None]


def open_model(settings: Settings, progress: Progress, *, vocabulary_only: bool = False) -> Model:
    return LlamaModel(
        model_path(settings.model or STARTER.name),
        settings.policy.window,
        threads=settings.threads,
        gpu=settings.gpu,
        vocabulary_only=vocabulary_only,
        on_load=progress,
    )


def open_embedder(settings: Settings) -> Embedder | None:
    folder = embedder_folder(settings.embedder)
    return SentenceEmbedder(folder, settings.embedder) if folder else None


class Runtime:
    """Nothing is loaded until it is needed. In the `background` no one waits for the embedder to load."""

    def __init__(self, models: OpenModel = open_model, embedders: OpenEmbedder = open_embedder) -> None:
        self._open_model, self._open_embedder = models, embedders
        self.listeners: list[Callable[[Event], None]] = []
        self.scheduler = Scheduler(lambda text: self.tell(Notice(text)))
        self.background = False
        self._loaded: tuple[object, Model, Caches] | None = None
        self._embedder: tuple[str, Embedder] | None = None
        self._choosing_embedder = Lock()

    @property
    def is_loaded(self) -> bool:
        return self._loaded is not None

    @property
    def model(self) -> Model:
        return self._require()[1]

    @property
    def caches(self) -> Caches:
        return self._require()[2]

    def tell(self, event: Event) -> None:
        for listener in tuple(self.listeners):
            listener(event)

    def go_background(self) -> None:
        if not self.background:
            self.background = True
            self.scheduler.start()

    def has_loaded(self, settings: Settings) -> bool:
        return self._loaded is not None and self._loaded[0] == _load_key(settings)

    def load(self, settings: Settings) -> None:
        """Has the settings' model loaded, in place of any other. Call as an urgent caller."""
        if not self.has_loaded(settings):
            self._unload()
            self.tell(Working(Work.LOADING, 0, 1))
            try:
                model = self._open_model(
                    settings, lambda done, total: self.tell(Working(Work.LOADING, done, total + 1))
                )
            finally:
                self.tell(Working(Work.LOADING, 1, 1))
            self._loaded = (_load_key(settings), model, Caches(model, settings.cache_megabytes))
            if model.info.notice:
                self.tell(Notice(model.info.notice))
        self.caches.megabytes = settings.cache_megabytes

    def embedder(self, settings: Settings, *, wait: bool = False) -> Embedder | None:
        """The embedder if it can answer. Words alone do the searching otherwise."""
        embedder = self._wanted(settings)
        return embedder if embedder and embedder.ready(wait=wait or not self.background) else None

    def warm_embedder(self, settings: Settings, then: Callable[[], None]) -> None:
        """Starts loading it, and calls `then` on another thread once that is over."""
        if embedder := self._wanted(settings):

            def wait() -> None:
                embedder.ready(wait=True)
                then()

            Thread(target=wait, name="embedder-wait", daemon=True).start()

    def close(self) -> None:
        self.scheduler.close()
        self._unload()
        if self._embedder:
            self._embedder[1].close()

    def _wanted(self, settings: Settings) -> Embedder | None:
        with self._choosing_embedder:
            if self._embedder and self._embedder[0] != settings.embedder:
                self._embedder[1].close()
                self._embedder = None
            if not self._embedder and (embedder := self._open_embedder(settings)):
                self._embedder = (settings.embedder, embedder)
            return self._embedder[1] if self._embedder else None

    def _unload(self) -> None:
        if self._loaded:
            _, model, caches = self._loaded
            self._loaded = None
            try:
                caches.save()
            finally:
                model.close()

    def _require(self) -> tuple[object, Model, Caches]:
        if self._loaded is None:
            raise ModelError("No model is loaded.")
        return self._loaded


def _load_key(settings: Settings) -> object:
    return (settings.model, settings.policy.window, settings.threads, settings.gpu)
